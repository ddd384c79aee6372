// `script_fuzz SECONDS SEED` makes up rules and problems, damages some, and reads, checks, prints and runs
// them. Beside what the sanitizers catch, a text must be accepted or refused: no other exception may come of
// it.
#include <array>
#include <chrono>
#include <cstdio>
#include <nlohmann/json.hpp>
#include <random>

#include "catalog/method/rule_program.hpp"
#include "catalog/objective/compiled_problem.hpp"
#include "language/script/python.hpp"
#include "language/script/reading.hpp"
#include "run/batch.hpp"
#include "schema/refusal.hpp"

namespace {

using namespace hdlab;

// $N, $V, $M, $I and $L stand for a number, a vector, a matrix, an index and lines. Each list begins with
// two patterns that have none of these.
constexpr std::string_view kNumbers =
    "s~2~a~n~0~1e300~inf~($N + $N)~$N $N~$N / $N~-$N~($N)^$I~sum($V)~dot($V, $V)~norm($V, "
    "$I)~max($M)~argmin($V)~"
    "$V[$I]~$M[$I, $I]~eigmax($M)~logsumexp($V)~($N < $N and not $N)~where($N, $N, $N)~mod($N, "
    "$N)~randint($I)";
constexpr std::string_view kVectors =
    "x~v~($V + $V)~($N $V)~($V / $V)~sqrt($V)~($M @ $V)~($M' @ $V)~solve($M, $V)~diag($M)~rowsums($M)~$M[$I]~"
    "$M[:, $I]~$V[$I..$I]~$V[$V]~[$N, $N]~concat($V, $N)~vec($M)~range($I)~randn($I)~where($V > 0, $V, $N)~"
    "grad($V)~gradk($V)~prox($V, $N)~$V[sample(n)]";
constexpr std::string_view kMatrices =
    "B~eye(n)~outer($V, $V)~($M @ $M)~($M + $V)~($M)'~inv($M)~polar($M)~reshape($V, $I, $I)~[$V, "
    "$V]~hess($V)~"
    "rand($I, $I)~$M[$V]";
constexpr std::string_view kIndices = "1~n~n~2~a~n - 1~0~1.5~1e9~$N";
constexpr std::string_view kLines =
    "s += 1~v = x~$L\n$L~$L\n$L~$L; $L~s = $N~v = $V~B = $M~x -= $V~v[$I] = $N~B[$I] *= $V~B[$I, $I] = $N~"
    "state w = $V~stored = $N~if $N\n$L\nelse\n$L\nend~if $N:\n  $L\nelif $N:\n  pass~"
    "while s < 3\ns += 1\n$L\nend~for j = $I..$I\n$L\nend";

class Maker {
 public:
  explicit Maker(unsigned seed) : bits_(seed) {}

  std::size_t below(std::size_t count) { return bits_() % count; }

  std::string expand(std::string_view pattern, int depth) {
    constexpr std::array kLists{kNumbers, kVectors, kMatrices, kIndices, kLines};
    std::string text;
    for (std::size_t at = 0; at < pattern.size(); ++at) {
      if (pattern[at] != '$') {
        text += pattern[at];
        continue;
      }
      // Now and then a value has the wrong shape.
      const std::size_t wanted = std::string_view("NVMIL").find(pattern[++at]);
      std::string_view list = kLists.at(wanted < 3 && below(40) == 0 ? below(3) : wanted);
      const std::size_t count = depth <= 0 ? 2 : std::ranges::count(list, '~') + 1;
      for (std::size_t skips = below(count); skips > 0; --skips) list.remove_prefix(list.find('~') + 1);
      text += expand(list.substr(0, list.find('~')), depth - 1);
    }
    return text;
  }

  // Documents are JSON, so the text stays valid UTF-8.
  void damage(std::string& text) {
    const std::size_t at = below(text.size() + 1);
    const std::string piece = text.substr(below(text.size() + 1), below(12));
    switch (below(3)) {
      case 0: text.erase(at, below(4)); break;
      case 1: text.insert(at, 1, static_cast<char>(below(128))); break;
      default:
        for (std::size_t copies = below(8) == 0 ? below(400) : 1; copies > 0; --copies)
          text.insert(at, piece);
    }
  }

 private:
  std::mt19937_64 bits_;
};

std::string documentWith(const std::string& text, bool isProblem, std::size_t dimension) {
  Json document = Json::parse(R"({"objective": {"kind": "quadratic"}, "steps": 3,
                                  "methods": [{"kind": "gradient-descent", "stepSize": 0.1}]})");
  document["dimension"] = dimension;
  Json& owner = isProblem ? document["objective"] : document["methods"][0];
  owner["kind"] = isProblem ? "problem" : "rule";
  owner["text"] = text;
  owner["parameters"]["a"] = 2;
  return document.dump();
}

void printAndRun(const Experiment& experiment, bool isProblem) {
  const Settings document = experiment.settings(1);
  if (isProblem) {
    const auto problem = objective::problemOf(document.child("objective"));
    script::pythonOf(*problem->source, problem->annotations, experiment.dimension(), "");
  } else {
    const auto rule = ruleProgramOf(document.element("methods", 0), {.isCheck = true});
    script::pythonOf(*rule->script, rule->annotations, experiment.dimension(), "");
  }
  Batch(experiment, 0, std::array{0, 1}).advance(experiment.steps());
}

}  // namespace

int main(int count, char** arguments) {
  if (count != 3) return 2;
  const auto end =
      std::chrono::steady_clock::now() + std::chrono::seconds(std::strtol(arguments[1], nullptr, 10));
  Maker maker(std::strtoul(arguments[2], nullptr, 10));
  int tried = 0;
  int run = 0;
  for (; std::chrono::steady_clock::now() < end; ++tried) {
    const bool isProblem = maker.below(2) == 0;
    std::string text = maker.expand(
        isProblem ? "s = 1\nv = x\nB = eye(n)\n$L\nf = $N" : "state v = 0\ns = t\nB = eye(n)\n$L",
        static_cast<int>(maker.below(6)));
    while (maker.below(3) == 0) maker.damage(text);
    try {
      script::readText(text, isProblem ? script::Genre::kProblem : script::Genre::kRule);
      printAndRun(Experiment(documentWith(text, isProblem, 1 + maker.below(4))), isProblem);
      ++run;
    } catch (const Refusal&) {
      continue;
    } catch (...) {
      std::printf("This text was neither run nor refused:\n%s\n", text.c_str());
      return 1;
    }
  }
  std::printf("%d texts were tried, and %d of them run.\n", tried, run);
  return run > 0 ? 0 : 1;
}
