// `formula_fuzz SECONDS SEED` makes up formulas, damages half of them, and reads and runs them. Beside what
// the sanitizers catch, a lane must have the same bits alone as in a block, with the value or without.
#include <array>
#include <chrono>
#include <cmath>
#include <cstdio>
#include <random>

#include "experiment/formulas.hpp"
#include "language/taped_function.hpp"
#include "language/tex.hpp"

namespace {

using namespace hdlab;
using namespace hdlab::formula;

// # stands for a formula, and @ for an index.
constexpr std::array kLeaves{"x",   "y",     "x[@]",   "x[@]", "x[@]", "x_1",     "a",
                             "b",   "i",     "j",      "n",    "0",    "1",       "2",
                             "0.5", "1e300", "1e-320", "pi",   "e",    "norm(x)", "norm(x, a)"};
constexpr std::array kIndices{"1", "n", "i", "i", "j", "i+1", "n-i+1", "2i", "i-1", "n/2", "i j", "#"};
constexpr std::array kShapes{"# + #",
                             "# - #",
                             "# * #",
                             "(#)(#)",
                             "#/(#)",
                             "-#",
                             "(#)^2",
                             "(#)^3",
                             "(#)^(#)",
                             "(#)^(4/3)",
                             "(#)^a",
                             "(#)^-1.5",
                             "|#|",
                             "√#",
                             "(#)²",
                             "exp(#)",
                             "expm1(#)",
                             "log(#)",
                             "log1p(#)",
                             "log2(#)",
                             "sin(#)",
                             "cos(#)",
                             "tan(#)",
                             "atan(#)",
                             "sinh(#)",
                             "cosh(#)",
                             "tanh(#)",
                             "cbrt(#)",
                             "min(#, #)",
                             "max(#, #, #)",
                             "norm(x, #)",
                             "sum(i=1..n, #)",
                             "sum(i=1..n-1, #)",
                             "sum(j=@..@, #)",
                             "prod(i=1..n, #)",
                             "prod(j=1..@, #)"};

class Maker {
 public:
  explicit Maker(unsigned seed) : bits_(seed) {}

  std::size_t below(std::size_t count) { return bits_() % count; }

  std::string expand(std::string_view shape, int depth) {
    std::string text;
    for (const char c : shape) {
      if (c == '@') {
        text += expand(depth < 0 ? "1" : kIndices[below(kIndices.size())], depth - 2);
      } else if (c == '#') {
        text += expand(
            depth <= 0 || below(5) == 0 ? kLeaves[below(kLeaves.size())] : kShapes[below(kShapes.size())],
            depth - 1);
      } else {
        text += c;
      }
    }
    return text;
  }

  void damage(std::string& text) {
    const std::size_t at = below(text.size() + 1);
    const std::string piece = text.substr(below(text.size() + 1), below(8));
    switch (below(5)) {
      case 0: text.erase(at, below(4)); break;
      case 1: text.insert(at, 1, static_cast<char>(below(256))); break;
      case 2: text.insert(at, std::to_string(bits_() >> below(64))); break;
      case 3: text.insert(at, piece); break;
      default:
        for (std::size_t copies = below(400); copies > 0; --copies) text.insert(at, piece);
    }
  }

  double number() {
    constexpr std::array kSpecial{0.0, -0.0, 1.0, -1.0, 2.0, 1e200, 1e-200, kInfinity, kNaN};
    return below(4) == 0 ? kSpecial[below(kSpecial.size())] : static_cast<double>(below(6000)) / 1000 - 3;
  }

 private:
  std::mt19937_64 bits_;
};

bool same(const Point& a, const Point& b) { return (a == b || (a.isNaN() && b.isNaN())).all(); }

bool lanesAgree(const Formula& formula, int dimension, Maker& maker) {
  const Shape wide{4, dimension};
  const Shape lone{1, dimension};
  const auto numbers = [&](int count) -> Block {
    return Block::NullaryExpr(count, [&] { return maker.number(); });
  };
  std::vector<Lanes> parameters;
  std::vector<Lanes> ownParameters;
  while (parameters.size() < formula.parameters.size()) {
    parameters.push_back(numbers(4));
    ownParameters.push_back(lone.lanes(parameters.back()[1]));
  }
  const Block at = numbers(wide.size());
  Block gradient = wide.block(7);
  Lanes value = wide.lanes();
  const auto program = std::make_shared<Program>(compile(formula, dimension));
  TapedFunction together(program, wide.width, parameters);
  together.whyNotFinite(numbers(wide.size()), 3);
  together.evaluate(at, gradient, &value);

  Block ownGradient = lone.block(9);
  Lanes ownValue = lone.lanes();
  TapedFunction(std::make_shared<Program>(compile(formula, dimension, Output::kRoundingError)), 1,
                ownParameters)
      .evaluate(wide.lane(at, 1), ownGradient, &ownValue);
  TapedFunction alone(program, 1, ownParameters);
  alone.evaluate(wide.lane(at, 1), ownGradient, &ownValue);
  alone.evaluate(wide.lane(at, 1), ownGradient, nullptr);
  return same(ownGradient, wide.lane(gradient, 1)) && same(ownValue, lone.lanes(value[1]));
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
    std::string text = maker.expand("#", static_cast<int>(maker.below(7)));
    while (maker.below(2) == 0) maker.damage(text);
    const int dimension = 1 + static_cast<int>(maker.below(12));
    describeFormula(text, maker.below(8) == 0, dimension);
    try {
      if (!lanesAgree(parse(text, Variable::kPosition), dimension, maker)) {
        std::printf("Lanes disagree in dimension %d: %s\n", dimension, text.c_str());
        return 1;
      }
      ++run;
    } catch (const Error&) {
      continue;
    }
  }
  std::printf("%d formulas were tried, and %d of them run.\n", tried, run);
}
