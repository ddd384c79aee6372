#include "bindings/plain.hpp"
#include "experiment/experiment.hpp"
#include "experiment/rules.hpp"
#include "language/script/reading.hpp"

namespace hdlab::bindings {

using script::Error;
using script::Genre;
using script::TextReading;
using script::TypesetLine;
using script::Word;

template <>
constexpr std::array kNames<Word::Kind>{"keyword", "given", "function"};

HDLAB_MEMBERS(Error, message, position);
HDLAB_MEMBERS(TypesetLine, tex, depth, position, isState);
HDLAB_MEMBERS(TextReading, error, remarks, lines, parameters, freeNames, assigned, called);
HDLAB_MEMBERS(Word, name, kind, arguments, help);
HDLAB_MEMBERS(Slider, low, high, logarithmic);
HDLAB_MEMBERS(RuleNumber, name, path, slider, hasRange, isFixed);
HDLAB_MEMBERS(RuleFacts, read, assigned, hasMomentum);
HDLAB_MEMBERS(MethodAsRule, json, words);

namespace {

Genre genreOf(bool isProblem) { return isProblem ? Genre::kProblem : Genre::kRule; }

TextReading readText(const std::string& text, bool isProblem) {
  return script::readText(text, genreOf(isProblem));
}

std::vector<Word> vocabulary(bool isProblem) { return script::vocabulary(genreOf(isProblem)); }

RuleFacts describeRule(const Experiment& experiment, int method) {
  return factsOf(experiment.settings(1).element("methods", method));
}

MethodAsRule methodAsRule(const Experiment& experiment, int method) {
  return asRule(experiment.settings(1).element("methods", method));
}

}  // namespace

EMSCRIPTEN_BINDINGS(script) {
  function("readText", returningPlain<&readText, const std::string&, bool>());
  function("vocabulary", returningPlain<&vocabulary, bool>());
  function("describeRule", returningPlain<&describeRule, const Experiment&, int>());
  function("methodAsRule", returningPlain<&methodAsRule, const Experiment&, int>());
}

}  // namespace hdlab::bindings
