#include "bindings/record.hpp"
#include "catalog/objective/objective.hpp"
#include "experiment/describe.hpp"
#include "experiment/formulas.hpp"
#include "run/minima.hpp"
#include "schema/refusal.hpp"

namespace hdlab::bindings {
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
  function("describeCatalog", &describeCatalog);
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
          "ownStart", +[](const Experiment& experiment) { return copyOut(objectiveOf(experiment).start); });
  function("roundingFloor", &roundingFloor);
  function("targetOf", &targetOf);
  function(
      "describeFormula", +[](const std::string& text, bool kinetic, int dimension) {
        return describeFormula(text, kinetic, dimension);
      });
  function("objectiveAsFormula", &objectiveAsFormula);
  function("kineticAsFormula", &kineticAsFormula);
}

}  // namespace hdlab::bindings
