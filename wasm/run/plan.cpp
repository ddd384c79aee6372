#include "run/plan.hpp"

#include <bit>

#include "catalog/kinetic/kinetic.hpp"
#include "catalog/method/rule_program.hpp"
#include "catalog/objective/regression_settings.hpp"
#include "experiment/sweep.hpp"
#include "run/batch.hpp"

namespace hdlab {
namespace {

constexpr double kNanosecondsPerBlockStep = 30;
constexpr double kNanosecondsPerWork = 6;
constexpr double kSecondsPerTask = 0.02;
// With many tasks each, the workers finish at nearly the same time.
constexpr double kTasksPerWorker = 6;
constexpr int kNumbersPerReport = 1 << 18;
constexpr int kNumbersPerOutcome = 12;
constexpr int kCostSamples = 16;
// The usual turns of a rule's loop. Since one may take 10,000, such a job never counts as quick.
constexpr double kUsualTurns = 4;
constexpr double kLeastSecondsWithLoops = 0.01;

std::shared_ptr<const RuleProgram> typedRuleOf(const Settings& method) {
  return method.has("text") ? ruleProgramOf(method, {.isCheck = true}) : nullptr;
}

// `objective` is what f costs for a coordinate.
double costOfRule(const RuleProgram& rule, int dimension, double objective) {
  double total = 0;
  for (const formula::Id id : rule.step->nodes) {
    const formula::Node node = rule.graph[id];
    const auto calls = [&](RuleCall::Kind kind) {
      return node.op == formula::Op::kCall && rule.calls[node.detail].kind == kind;
    };
    const bool evaluates = calls(RuleCall::kObjective) || calls(RuleCall::kSampled);
    total += evaluates                   ? objective
             : calls(RuleCall::kHessian) ? 4 * dimension * (objective + 2)
                                         : formula::costOf(rule.graph, id) / dimension;
  }
  return total * (rule.script->hasLoop ? kUsualTurns : 1);
}

// How many plain steps one step of the method is worth.
double relativeCost(const Settings& method) {
  const MethodEntry& entry = method.entryIn(methods());
  return entry.kind.cost + entry.costPerDimension * method.shape().dimension;
}

// What f costs in a step. Under minibatch noise that is the rows drawn, and a share of the checkpoints.
double costOfObjective(const Settings& document, int method) {
  const Settings objective = document.child("objective");
  const auto checkpoints = minibatchCheckpoints(document, method);
  if (!checkpoints) return objectiveCost(objective);
  const double steps = document.shared("steps");
  const auto evaluations = static_cast<double>(checkpoints->covering(0, static_cast<int>(steps)).size());
  const double size = noiseOf(document.element("methods", method)).shared("size");
  const ObjectiveEntry& entry = objective.entryIn(objectives());
  // Drawn rows cost more, as lanes do not share them.
  const double row = entry.costOfDrawnRow != nullptr ? entry.costOfDrawnRow(objective)
                                                     : 2 * objectiveCost(objective) / entry.rows(objective);
  return (size + 2) * row + objectiveCost(objective) * evaluations / (steps + 20);
}

double nanosecondsPerCoordinate(const Settings& document, int index) {
  const Settings method = document.element("methods", index);
  const MethodEntry& entry = method.entryIn(methods());
  const double kinetic =
      method.has("kinetic") ? kineticCost(method.child("kinetic"), document.child("objective")) : 0;
  const double noise = noiseOf(method).entryIn(noises()).kind.cost;
  const double objective = costOfObjective(document, index);
  if (const auto rule = typedRuleOf(method))
    return 1 + costOfRule(*rule, method.shape().dimension, objective) + kinetic + noise;
  return relativeCost(method) * (1 + objective + kinetic) +
         (entry.noisy == NoisyGradients::kNone ? 0 : noise);
}

// For one cell, among `alike` that can share blocks.
double secondsOfCell(const Experiment& experiment, double alike) {
  const Settings document = experiment.settings(1);
  const double width = std::min<double>(alike * experiment.replicates(), widestBlock(experiment.dimension()));
  double perStep = 0;
  for (int method = 0; method < experiment.methodCount(); ++method) {
    const Settings own = document.element("methods", method);
    perStep += kNanosecondsPerBlockStep * own.entryIn(methods()).kind.cost / width +
               experiment.dimension() * nanosecondsPerCoordinate(document, method);
  }
  // Setting a run up costs about as much as twenty steps.
  return 1e-9 * perStep * (experiment.steps() + 20.0) * experiment.replicates();
}

// A sweep over a regression's own numbers finds f* for each of their values.
double secondsOfMinima(const Experiment& experiment, const Sweep& sweep) {
  const Settings objective = experiment.settings(1).child("objective");
  double count = 1;
  for (const Sweep::Axis& axis : sweep.axes())
    count *= axis.path.starts_with("objective.") ? static_cast<double>(axis.values.size()) : 1;
  return count > 1 && objective.text("kind") == "regression" ? count * regression::secondsToSolve(objective)
                                                             : 0;
}

}  // namespace

// Each axis scales the cost of the first cell as it does along its own edge of the grid.
double estimateSeconds(const Experiment& experiment) {
  const Sweep sweep(experiment);
  double alike = 1;
  for (const Sweep::Axis& axis : sweep.axes())
    alike *= axis.structural ? 1 : static_cast<double>(axis.values.size());
  const double first = secondsOfCell(sweep.experimentAt(0), alike);
  double seconds = first * alike;
  for (std::size_t axis = 0; axis < sweep.axes().size(); ++axis) {
    if (!sweep.axes()[axis].structural) continue;
    const int count = static_cast<int>(sweep.axes()[axis].values.size());
    const int samples = std::min(count, kCostSamples);
    double sum = 0;
    for (int sample = 0; sample < samples; ++sample) {
      sum += secondsOfCell(
          sweep.experimentAt(sweep.cellAlong(axis, (2 * sample + 1) * count / (2 * samples))), alike);
    }
    seconds *= sum / first * count / samples;
  }
  for (int method = 0; method < experiment.methodCount(); ++method) {
    const auto rule = typedRuleOf(experiment.settings(1).element("methods", method));
    if (rule && rule->script->hasLoop) seconds = std::max(seconds, kLeastSecondsWithLoops);
  }
  return seconds + secondsOfMinima(experiment, sweep);
}

int numbersPerRun(const Experiment& experiment, int index) {
  const Settings method = experiment.settings(1).element("methods", index);
  const Settings noise = noiseOf(method);
  const auto rule = typedRuleOf(method);
  // A problem copies the rows that it draws.
  const Settings objective = method.root().child("objective");
  const double drawn =
      noise.has("size") ? noise.shared("size") * (objective.has("text") ? experiment.dimension() : 1) : 1;
  return std::max({numbersPerRun(objective),
                   rule ? std::max(rule->start->mostTerms, rule->step->mostTerms) : 1,
                   static_cast<int>(std::min(drawn, 1e9))});
}

int widestBlock(const Experiment& experiment, int method) {
  return widestBlock(experiment.dimension(), numbersPerRun(experiment, method));
}

double workPerCoordinateStep(const Experiment& experiment, int method) {
  return nanosecondsPerCoordinate(experiment.settings(1), method) / kNanosecondsPerWork;
}

int runsPerTask(const Experiment& experiment, const Recording& recording, int workers) {
  const Sweep sweep(experiment);
  const double runs = sweep.runCount();
  int dimension = experiment.dimension();
  for (const Sweep::Axis& axis : sweep.axes()) {
    if (axis.path == "dimension") dimension = static_cast<int>(std::ranges::max(axis.values));
  }
  const double numbersPerRun = static_cast<double>(checkpointsFor(experiment, recording).size()) +
                               kNumbersPerOutcome + (recording.finalPoints ? dimension : 0);
  const double worthSending =
      std::min({kSecondsPerTask * runs / estimateSeconds(experiment), kNumbersPerReport / numbersPerRun,
                workers > 1 ? runs / workers / kTasksPerWorker : runs});
  const double count = std::min(std::max<double>(worthSending, widestBlock(dimension)), runs / workers);
  return static_cast<int>(std::bit_floor(static_cast<unsigned>(std::max(count, 1.0))));
}

}  // namespace hdlab
