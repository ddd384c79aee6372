// For experiments that have been checked.
#include "language/python.hpp"

#include <nlohmann/json.hpp>

#include "bindings/plain.hpp"
#include "catalog/method/rule_program.hpp"
#include "catalog/objective/compiled_problem.hpp"
#include "catalog/start/start.hpp"
#include "experiment/experiment.hpp"
#include "language/script/python.hpp"
#include "language/script/typed.hpp"

namespace hdlab::bindings {
namespace {

struct PythonText {
  std::vector<std::string> parameters, once, repeated;
  std::vector<std::string> assigned, called, read;
  std::vector<std::string> finiteStates;  // those that end a run when they overflow
};

struct PythonSetting {
  std::vector<double> start, startMomentum;  // of the first replicate
  std::vector<int> heldOut;                  // rows of the table
  std::vector<std::array<int, 2>> layers;    // outputs and inputs
  int rows = 0;                              // that a minibatch draws from
};

}  // namespace

HDLAB_MEMBERS(PythonText, parameters, once, repeated, assigned, called, read, finiteStates);
HDLAB_MEMBERS(PythonSetting, start, startMomentum, heldOut, layers, rows);

namespace {

PythonText textAsPython(const Settings& owner, const Kind& kind, const script::Script& script,
                        const script::Annotations& annotations, const std::string& reserved) {
  auto [once, repeated] = script::pythonOf(script, annotations, owner.shape().dimension, reserved);
  PythonText text{.once = std::move(once),
                  .repeated = std::move(repeated),
                  .assigned = {script.assigned.begin(), script.assigned.end()},
                  .called = {script.called.begin(), script.called.end()}};
  for (const script::FreeName& free : script.freeNames) {
    text.read.push_back(free.name);
    const Parameter* declared =
        owner.has("text") || free.name == "eps" ? nullptr : parameterCalled(kind, free.name);
    const Json* field =
        declared != nullptr ? &owner.child(declared->name).json() : script::parameterNamed(owner, free.name);
    if (field != nullptr && free.name != "p0")
      text.parameters.push_back(script::pythonName(free.name, reserved) + " = " + field->dump());
  }
  return text;
}

PythonText methodAsPython(const Experiment& experiment, int index, const std::string& reserved) {
  const Settings method = experiment.settings(1).element("methods", index);
  const auto program = ruleProgramOf(method, {.isCheck = true});
  PythonText text =
      textAsPython(method, method.entryIn(methods()).kind, *program->script, program->annotations, reserved);
  for (const RuleProgram::State& state : program->states) {
    if (state.mustBeFinite) text.finiteStates.push_back(script::pythonName(state.name, reserved));
  }
  return text;
}

PythonText problemAsPython(const Experiment& experiment, const std::string& reserved) {
  const Settings settings = experiment.settings(1).child("objective");
  const auto problem = objective::problemOf(settings);
  return textAsPython(settings, settings.entryIn(objectives()).kind, *problem->source, problem->annotations,
                      reserved);
}

PythonSetting settingForPython(const Experiment& experiment) {
  const Settings document = experiment.settings(1);
  const Settings settings = document.child("objective");
  const ObjectiveEntry& entry = settings.entryIn(objectives());
  const RunIdentity run{static_cast<std::uint32_t>(document.shared("seed")), 0};
  const Point own = entry.drawStarts != nullptr ? Point(entry.drawStarts(settings, {&run, 1}))
                                                : makeObjective(settings).start;
  const int dimension = experiment.dimension();
  const Point start = firstStart(document, own.head(dimension));
  const Point momentum = firstStart(document, Point::Zero(dimension), Purpose::kStartMomentum);
  PythonSetting setting{{start.data(), start.data() + dimension},
                        {momentum.data(), momentum.data() + dimension}};
  if (settings.has("holdout")) setting.heldOut = regression::designOf(settings.json())->layout().heldOut;
  if (entry.rows != nullptr) setting.rows = entry.rows(settings);
  if (entry.layers == nullptr) return setting;
  for (const Layer layer : entry.layers(settings)) setting.layers.push_back({layer.rows, layer.columns});
  return setting;
}

}  // namespace

EMSCRIPTEN_BINDINGS(python) {
  function(
      "formulaAsPython", +[](const std::string& text, bool kinetic) {
        return formula::pythonOf(
            formula::parse(text, kinetic ? formula::Variable::kMomentum : formula::Variable::kPosition));
      });
  function("methodAsPython", returningPlain<&methodAsPython, const Experiment&, int, const std::string&>());
  function("problemAsPython", returningPlain<&problemAsPython, const Experiment&, const std::string&>());
  function("settingForPython", returningPlain<&settingForPython, const Experiment&>());
}

}  // namespace hdlab::bindings
