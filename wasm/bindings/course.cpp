#include "bindings/plain.hpp"
#include "catalog/objective/compiled_problem.hpp"
#include "experiment/variant.hpp"
#include "language/script/script.hpp"

namespace hdlab::bindings {

// Both are empty for a text that cannot be read.
struct ScriptNames {
  std::vector<std::string> taken;  // called, or read and never assigned
  std::vector<std::string> assigned;
};

HDLAB_MEMBERS(ScriptNames, taken, assigned);

namespace {

ScriptNames namesInScript(const std::string& text, bool isRule) {
  try {
    const script::Script read = script::parse(text, isRule ? script::Genre::kRule : script::Genre::kProblem);
    ScriptNames names{{read.called.begin(), read.called.end()}, {read.assigned.begin(), read.assigned.end()}};
    for (const script::FreeName& free : read.freeNames) names.taken.push_back(free.name);
    return names;
  } catch (const formula::Error&) {
    return {};
  }
}

// Empty unless the objective is a problem, and the name is a number in it that does not depend on x.
std::optional<double> numberInProblem(const Experiment& experiment, const std::string& name) {
  const auto problem = objective::problemIfAny(experiment.settings(1).child("objective"));
  if (!problem || !problem->isConstant(name) || !problem->names.at(name).isNumber()) return std::nullopt;
  return problem->constant(name, 1)[0];
}

}  // namespace

EMSCRIPTEN_BINDINGS(course) {
  function("variantIndex", +[](const std::string& key, int count) { return variantIndex(key, count); });
  function("namesInScript", returningPlain<&namesInScript, const std::string&, bool>());
  function("numberInProblem", returningPlain<&numberInProblem, const Experiment&, const std::string&>());
}

}  // namespace hdlab::bindings
