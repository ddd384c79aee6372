#include "bindings/plain.hpp"
#include "catalog/objective/objective.hpp"
#include "experiment/describe.hpp"
#include "experiment/formulas.hpp"
#include "run/minima.hpp"
#include "schema/refusal.hpp"

namespace hdlab::bindings {

template <>
constexpr std::array kNames<Type>{"real",    "whole",        "flag",   "text",  "vector", "kind",
                                  "numbers", "real-or-text", "choice", "names", "data",   "wholes"};
template <>
constexpr std::array kNames<NoisyGradients>{"none", "objective", "objective-and-kinetic"};
template <>
constexpr auto kNames<Family> = kFamilies;

HDLAB_MEMBERS(SliderInfo, low, high, logarithmic, reachesZero);
HDLAB_MEMBERS(ParameterInfo, name, label, symbol, help, type, allowed, optional, family, fallback, initial,
              choices, longest, slider);
HDLAB_MEMBERS(KindInfo, name, title, help, tex, needsData, parameters);
HDLAB_MEMBERS(Dimensions, least, most, multipleOf);
HDLAB_MEMBERS(Window, left, right, bottom, top);
HDLAB_MEMBERS(ObjectiveInfo, name, title, help, tex, needsData, parameters, dimensions, matchedTex, convex,
              gallery, window);
HDLAB_MEMBERS(MethodInfo, name, title, help, tex, needsData, parameters, noisyGradients, hamiltonian,
              mostDimensions, takesPenalty, needsSet, text);
HDLAB_MEMBERS(PenaltyInfo, name, title, help, tex, needsData, parameters, isSet);
HDLAB_MEMBERS(Catalog, version, engine, mostMethods, document, everyMethod, objective, method, kinetic, noise,
              schedule, start, generated, penalty);
HDLAB_MEMBERS(ReadFormula, tex, parameters, leastDimension, mostDimension);
HDLAB_MEMBERS(FormulaFault, error, position);

namespace {

// A C++ exception carries no message into JavaScript, so a refusal is returned as a value.
struct Reading {
  explicit Reading(const std::string& text) {
    try {
      read.emplace(text);
    } catch (const Refusal& error) {
      refusal = error.what();
    }
  }

  std::optional<Experiment> read;
  std::string refusal;
};

Objective objectiveOf(const Experiment& experiment) {
  return makeObjective(experiment.settings(1).child("objective"));
}

}  // namespace

EMSCRIPTEN_BINDINGS(experiment) {
  emscripten::register_type<Float64Array>("Float64Array");
  emscripten::register_type<Text>("string");
  emscripten::register_type<Texts>("string[]");
  function("describeCatalog", returningPlain<&describeCatalog>());
  class_<Reading>("Reading")
      .constructor<const std::string&>()
      .function(
          "refusal", +[](const Reading& reading) { return reading.refusal; })
      .function("experiment", +[](const Reading& reading) { return reading.read.value(); });
  class_<Experiment>("Experiment")
      .function("text", &Experiment::text)
      .function(
          "minimum", +[](const Experiment& experiment) { return objectiveOf(experiment).minimum[0]; })
      .function(
          "ownStart", +[](const Experiment& experiment) {
            // Alone, it searches for no minimum.
            const Settings objective = experiment.settings(1).child("objective").alone();
            return copyOut(objective.entryIn(objectives()).make(objective).start);
          });
  function("roundingFloor", &roundingFloor);
  function("targetOf", &targetOf);
  function("describeFormula", returningPlain<&describeFormula, const std::string&, bool, int>());
  function("objectiveAsFormula", &objectiveAsFormula);
  function("kineticAsFormula", &kineticAsFormula);
}

}  // namespace hdlab::bindings
