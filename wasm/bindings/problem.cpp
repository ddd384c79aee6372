// A problem's constants, and the set-up that is done once for an experiment: those constants, and then the
// search for a convex minimum.
#include <nlohmann/json.hpp>

#include "bindings/plain.hpp"
#include "catalog/objective/compiled_problem.hpp"
#include "catalog/objective/convex_minimum.hpp"

namespace hdlab::bindings {

struct ConstantInfo {
  std::string name, size;
  int rows, columns;
};

struct ProblemInfo {
  std::vector<ConstantInfo> constants;  // its parameters too
  int rows;                             // of `sample`; 0 without it
  bool hasOwnPenalty;
};

HDLAB_MEMBERS(ConstantInfo, name, size, rows, columns);
HDLAB_MEMBERS(ProblemInfo, constants, rows, hasOwnPenalty);

namespace {

constexpr double kUsualEvaluations = 1000;

Settings objectiveIn(const Experiment& experiment) { return experiment.settings(1).child("objective"); }

ProblemInfo describeProblem(const Experiment& experiment) {
  const auto problem = objective::problemOf(objectiveIn(experiment));
  ProblemInfo info{{}, problem->rows, problem->names.contains("h")};
  for (const auto& [name, value] : problem->names) {
    if (problem->isConstant(name))
      info.constants.push_back({name, value.size.text(), value.size.rows, value.size.columns});
  }
  return info;
}

Float64Array problemConstant(const Experiment& experiment, const std::string& name) {
  const auto problem = objective::problemOf(objectiveIn(experiment));
  return copyOut(problem->constant(name, problem->names.at(name).size.terms()));
}

double secondsToSetUp(const Experiment& experiment) {
  const Settings settings = objectiveIn(experiment);
  const auto problem = objective::problemIfAny(settings);
  double nanoseconds = problem ? problem->constants().cost() : 0;
  if (seeksConvexMinimum(settings) && packedConvexMinimum(settings).empty())
    nanoseconds += kUsualEvaluations * ((objectiveCost(settings) + 200) * experiment.dimension() + 2000);
  return 1e-9 * nanoseconds;
}

// Equal keys have the same set-up.
std::string setUpKey(const Experiment& experiment) {
  const Settings settings = objectiveIn(experiment);
  if (seeksConvexMinimum(settings)) return "minimum " + convexMinimumKey(settings);
  return settings.has("text") ? std::to_string(experiment.dimension()) + settings.json().dump() : "";
}

class SetUp {
 public:
  explicit SetUp(Experiment experiment)
      : experiment_(std::move(experiment)), problem_(objective::problemIfAny(objectiveIn(experiment_))) {
    if (!problem_) return;
    constants_.emplace(problem_->constants());
    cost_ = constants_->cost();
  }

  // Takes one step. The share that is done, which is 1 only at the end.
  double advance() {
    const Settings settings = objectiveIn(experiment_);
    const bool searches = seeksConvexMinimum(settings);
    const double share = cost_ == 0 ? 0 : searches ? 0.3 : 1;
    if (constants_ && !constants_->advance()) return 0.99 * share * (1 - constants_->cost() / cost_);
    return searches ? 1 - (1 - share) * (1 - advanceConvexMinimum(settings)) : 1;
  }

  Float64Array pack() {
    while (advance() < 1) {
    }
    Numbers numbers;
    if (constants_) constants_->pack(numbers);
    const Numbers minimum = packedConvexMinimum(objectiveIn(experiment_));
    numbers.insert(numbers.end(), minimum.begin(), minimum.end());
    return copyOut(numbers);
  }

  void unpack(Float64Array array) {
    const Numbers numbers = copyIn(array);
    const std::span<const double> minimum = constants_ ? constants_->unpack(numbers) : numbers;
    if (!minimum.empty()) rememberConvexMinimum(objectiveIn(experiment_), minimum);
  }

 private:
  Experiment experiment_;
  std::shared_ptr<const objective::CompiledProblem> problem_;
  std::optional<formula::Constants> constants_;
  double cost_ = 0;
};

}  // namespace

EMSCRIPTEN_BINDINGS(problem) {
  function("describeProblem", returningPlain<&describeProblem, const Experiment&>());
  function("problemConstant", &problemConstant);
  function("secondsToSetUp", &secondsToSetUp);
  function("setUpKey", &setUpKey);
  function(
      "seeksConvexMinimum",
      +[](const Experiment& experiment) { return seeksConvexMinimum(objectiveIn(experiment)); });
  class_<SetUp>("SetUp")
      .constructor<Experiment>()
      .function("advance", &SetUp::advance)
      .function("pack", &SetUp::pack)
      .function("unpack", &SetUp::unpack);
}

}  // namespace hdlab::bindings
