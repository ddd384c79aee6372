#include "run/plan.hpp"

#include <bit>

#include "kinetic/kinetic.hpp"
#include "run/batch.hpp"

namespace hdlab {
namespace {

constexpr double kNanosecondsPerBlockStep = 30;
constexpr double kSecondsPerTask = 0.02;
constexpr int kNumbersPerReport = 1 << 18;

// How many plain steps one step of the method is worth.
double relativeCost(const Settings& method) {
  const MethodEntry& entry = method.entryIn(methods());
  return entry.kind.cost + entry.costPerDimension * method.shape().dimension;
}

double nanosecondsPerCoordinate(const Settings& document, const Settings& method) {
  const MethodEntry& entry = method.entryIn(methods());
  const double kinetic = method.has("kinetic") ? method.child("kinetic").entryIn(kinetics()).kind.cost : 0;
  const double noise = noiseOf(document, method).entryIn(noises()).kind.cost;
  const double objective = document.child("objective").entryIn(objectives()).kind.cost;
  return relativeCost(method) * (1 + objective + kinetic) +
         (entry.noisy == NoisyGradients::kNone ? 0 : noise);
}

}  // namespace

double estimateSeconds(const Experiment& experiment) {
  const Settings document = experiment.settings(1);
  const double width = std::min(experiment.replicates(), widestBlock(experiment.dimension()));
  double perStep = 0;
  for (int method = 0; method < experiment.methodCount(); ++method) {
    const Settings own = document.element("methods", method);
    perStep += kNanosecondsPerBlockStep * own.entryIn(methods()).kind.cost / width +
               experiment.dimension() * nanosecondsPerCoordinate(document, own);
  }
  // Setting a run up costs about as much as twenty steps.
  return 1e-9 * perStep * (experiment.steps() + 20.0) * experiment.replicates();
}

double workPerCoordinateStep(const Experiment& experiment, int method) {
  return relativeCost(experiment.settings(1).element("methods", method));
}

int replicatesPerTask(const Experiment& experiment, const Recording& recording, int workers) {
  const double runs = static_cast<double>(experiment.replicates()) * experiment.methodCount();
  const double numbersPerRun = static_cast<double>(checkpointsFor(experiment, recording).size()) +
                               (recording.finalPoints ? experiment.dimension() : 0);
  const double worthSending =
      std::min(kSecondsPerTask * runs / estimateSeconds(experiment), kNumbersPerReport / numbersPerRun);
  const double count =
      std::min(std::max<double>(worthSending, widestBlock(experiment.dimension())), runs / workers);
  return static_cast<int>(std::bit_floor(static_cast<unsigned>(std::max(count, 1.0))));
}

}  // namespace hdlab
