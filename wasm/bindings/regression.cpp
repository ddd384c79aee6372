#include "bindings/plain.hpp"
#include "catalog/objective/compiled_problem.hpp"
#include "catalog/objective/regression_settings.hpp"
#include "catalog/penalty/penalty.hpp"
#include "data/describe.hpp"
#include "data/generated.hpp"

namespace hdlab::bindings {

HDLAB_MEMBERS(regression::DesignInfo, coordinates, rowsUsed, rowsDropped, rowsHeldOut, identifiers, labels,
              uniqueMinimizer, whyNoMinimum);

namespace {

using regression::Problem;
using regression::Solution;

constexpr int kSolutionHead = 4;

Problem problemOf(const Experiment& experiment) {
  const Settings objective = experiment.settings(1).child("objective");
  if (!objective.has("text")) return {regression::designOf(objective.json()), regression::modelOf(objective)};
  // A typed problem has a design too, but no model that is ever solved or factored.
  return {objective::problemDesignOf(objective.json()),
          {regression::LossKind::kHuber, Lanes::Ones(2), Lanes::Constant(2, -1)}};
}

regression::DesignInfo designOf(const Experiment& experiment) {
  return describeDesign(problemOf(experiment));
}

// A solution travels between instances as numbers, which keeps its bits; none if it is not known yet.
Float64Array packedSolution(const Experiment& experiment) {
  Numbers packed;
  if (const auto found = problemOf(experiment).known()) {
    packed = {static_cast<double>(found->status), found->minimum, found->floor, found->unique ? 1.0 : 0.0};
    for (const double coordinate : found->x) packed.push_back(coordinate);
  }
  return copyOut(packed);
}

void rememberSolution(const Experiment& experiment, Float64Array array) {
  const Numbers packed = copyIn(array);
  problemOf(experiment)
      .remember({static_cast<Solution::Status>(packed[0]), packed[1], packed[2], packed[3] != 0,
                 Eigen::Map<const Point>(packed.data() + kSolutionHead, std::ssize(packed) - kSolutionHead)});
}

// Null if f does not come from a factor, or this instance has yet to find it.
std::shared_ptr<const regression::Factor> factorOf(const Problem& problem) {
  return problem.isFactored() ? regression::knownFactor(problem.design()) : nullptr;
}

Float64Array packedFactor(const Experiment& experiment) {
  const auto factor = factorOf(problemOf(experiment));
  return copyOut(factor ? Numbers(factor->data(), factor->data() + factor->size()) : Numbers{});
}

void rememberFactor(const Experiment& experiment, Float64Array array) {
  const Numbers packed = copyIn(array);
  regression::rememberFactor(problemOf(experiment).design(),
                             Eigen::Map<const Point>(packed.data(), std::ssize(packed)));
}

}  // namespace

EMSCRIPTEN_BINDINGS(regression) {
  function("openTable", &regression::openTable);
  function(
      "fillTable", +[](const std::string& key, int offset, Float64Array values) {
        regression::fillTable(key, offset, copyIn(values));
      });
  function("forgetTable", &regression::forgetTable);
  // Empty for an objective without data, or with a set that each instance generates for itself.
  function(
      "tableKey", +[](const Experiment& experiment) {
        const Settings objective = experiment.settings(1).child("objective");
        return objective.has("data") && !regression::isGenerated(objective.child("data").json())
                   ? regression::tableKeyOf(objective.json())
                   : "";
      });
  function(
      "generatedValues", +[](const std::string& data) { return copyOut(regression::tableAt(data)->values); });
  function(
      "seeksMinimum", +[](const Experiment& experiment) {
        return experiment.settings(1).child("objective").text("kind") == "regression";
      });
  // The rest are for a regression alone, but for the design.
  function(
      "buildDesign",
      +[](const Experiment& experiment) { return problemOf(experiment).design().buildSome(); });
  function(
      "secondsToSolve", +[](const Experiment& experiment) {
        return regression::secondsToSolve(experiment.settings(1).child("objective"));
      });
  function("advanceSolution", +[](const Experiment& experiment) { problemOf(experiment).advance(); });
  function("packedSolution", &packedSolution);
  function("rememberSolution", &rememberSolution);
  function("lacksFactor", +[](const Experiment& experiment) { return problemOf(experiment).lacksFactor(); });
  // Empty unless there is a factor to pack.
  function(
      "factorKey", +[](const Experiment& experiment) {
        const Problem problem = problemOf(experiment);
        return factorOf(problem) ? problem.design().key() : "";
      });
  function("packedFactor", &packedFactor);
  function("rememberFactor", &rememberFactor);
  function("describeDesign", returningPlain<&designOf, const Experiment&>());
  function(
      "coefficientsAt", +[](const Experiment& experiment, Float64Array x) {
        return copyOut(problemOf(experiment).design().coefficients(copyIn(x)));
      });
  // None if there is no minimum, or it is not known yet.
  function(
      "bestCoefficients", +[](const Experiment& experiment) {
        const Problem problem = problemOf(experiment);
        const Settings objective = experiment.settings(1).child("objective");
        const auto found = problem.known();
        std::vector<Point> best;
        if (found && found->status == Solution::kAttained) best = {found->x};
        if (found && hasPenalty(objective)) best = makeObjective(objective).minimizers;
        if (best.empty()) return copyOut(Numbers{});
        const Point& x = best[0];
        return copyOut(problem.design().coefficients({x.data(), static_cast<std::size_t>(x.size())}));
      });
  function(
      "fitAt", +[](const Experiment& experiment, Float64Array x) {
        return copyOut(fitAt(problemOf(experiment).design(), copyIn(x)));
      });
}

}  // namespace hdlab::bindings
