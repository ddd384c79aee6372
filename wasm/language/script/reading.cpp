#include "language/script/reading.hpp"

#include <algorithm>
#include <array>

#include "language/script/functions.hpp"
#include "language/script/typed.hpp"

namespace hdlab::script {
namespace {

struct Entry {
  std::string_view name;
  Word::Kind kind;
  Function::Scope scope;
  std::string_view help;

  bool isIn(Genre genre) const { return Function{.scope = scope}.isIn(genre); }
};

constexpr auto kKeyword = Word::kKeyword, kGiven = Word::kGiven;
constexpr auto kBoth = Function::kBoth, kRules = Function::kRules, kProblems = Function::kProblems;

constexpr auto kWords = std::to_array<Entry>({
    {"state", kKeyword, kRules, "state v = 0 gives v its first value, and keeps it from step to step."},
    {"if", kKeyword, kRules, "Runs the lines up to else or end where the test holds."},
    {"else", kKeyword, kRules, "Runs the lines up to end where the test of the if does not hold."},
    {"while", kKeyword, kRules, "Repeats the lines up to end for as long as the test holds."},
    {"for", kKeyword, kBoth, "for j = 1..m repeats the lines up to end, with both ends included."},
    {"end", kKeyword, kBoth, "Closes a block."},
    {"and", kKeyword, kBoth, "1 where both tests hold, and 0 elsewhere."},
    {"or", kKeyword, kBoth, "1 where either test holds, and 0 elsewhere."},
    {"not", kKeyword, kBoth, "1 where the test does not hold, and 0 elsewhere."},
    {"x", kGiven, kRules, "The position. Its value at the end of the text is the next iterate."},
    {"x", kGiven, kProblems, "The whole vector that is optimized."},
    {"n", kGiven, kBoth, "The dimension, which is the length of x."},
    {"pi", kGiven, kBoth, "The number π."},
    {"inf", kGiven, kBoth, "Infinity."},
    {"eps", kGiven, kRules, "The step size ε, after the schedule."},
    {"t", kGiven, kRules, "The number of steps done so far, which is 0 at first."},
    {"steps", kGiven, kRules, "The total number of steps."},
    {"p0", kGiven, kRules, "The experiment's start momentum."},
    {"fmin", kGiven, kRules, "The minimum, penalty included, where it is known."},
    {"layers", kGiven, kRules, "The number of a network's layers."},
    {"stored", kGiven, kRules,
     "Assign it the rule's own energy, which the test for convergence adds to the gap."},
    {"f", kGiven, kProblems, "Assign it the function's value at x."},
    {"h", kGiven, kProblems, "Assign it a penalty, which is reported and never differentiated."},
    {"fmin", kGiven, kProblems, "Assign it the minimum, if you know it."},
    {"xmin", kGiven, kProblems, "Assign it the minimizer, if you know it."},
    {"x0", kGiven, kProblems, "Assign it the default start."},
    {"features", kGiven, kProblems, "The matrix of the table's features, with no intercept."},
    {"target", kGiven, kProblems, "The table's target as a vector, which is ±1 for two labels."},
});

// One that the language would refuse as a function or a slip gets no number, so that the refusal is seen.
bool needsNumber(const Script& script, const std::string& name) {
  if (std::ranges::any_of(kWords,
                          [&](const Entry& word) { return word.name == name && word.isIn(script.genre); }))
    return false;
  try {
    refuseUnknownName(script, name);
  } catch (const MissingParameter&) {
    return true;
  } catch (const Error&) {
    return false;
  }
}

}  // namespace

TextReading readText(const std::string& text, Genre genre) {
  try {
    const Script script = parse(text, genre);
    TextReading reading{{}, script.remarks, typeset(script), {}, {}, script.assigned, script.called};
    for (const FreeName& free : script.freeNames) {
      reading.freeNames.push_back(free.name);
      if (free.name != "e" && needsNumber(script, free.name)) reading.parameters.push_back(free.name);
    }
    return reading;
  } catch (const Error& error) {
    return {error};
  }
}

std::vector<Word> vocabulary(Genre genre) {
  std::vector<Word> words;
  for (const Entry& word : kWords) {
    if (word.isIn(genre)) words.push_back({word.name, word.kind, "", std::string(word.help)});
  }
  for (const Function& function : functions()) {
    if (function.isIn(genre))
      words.push_back({function.name(), Word::kFunction, function.arguments, std::string(function.help)});
  }
  for (const formula::Builtin& builtin : formula::builtins()) {
    const std::string_view name = builtin.name();
    if (elementwiseNamed(name) == nullptr || functionNamed(name, genre) != nullptr) continue;
    const bool takesOne = builtin.arguments == formula::Arguments::kOne ||
                          builtin.arguments == formula::Arguments::kBaseOfSquare;
    words.push_back({name, Word::kFunction, takesOne ? "v" : "a, b",
                     "Applies " + std::string(name) + " to a number, or to each entry."});
  }
  return words;
}

}  // namespace hdlab::script
