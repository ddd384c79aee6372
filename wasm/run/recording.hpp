// What is kept of a run. Its size does not depend on the number of steps: a closer look runs it again.
#pragma once

#include <string>
#include <vector>

#include "experiment/experiment.hpp"

namespace hdlab {

using Numbers = std::vector<double>;

// What the caller wants. It changes no result.
struct Recording {
  bool curves = false;
  bool path = false;         // replicate 0, in the landscape's plane
  bool finalPoints = false;  // every run's last x
  // The steps that the curves cover. Runs stop at `to`, and have an outcome only if they end by then.
  int from = 0;
  int to = 0;
};

// What a task has found since its last report.
struct Report {
  // One entry for each run whose block has ended, in order.
  Numbers status, steps, f, gap, stepsToTarget, gradients;
  std::vector<std::string> reasons;  // of the failed runs alone
  Numbers x;

  // For an ensemble: a checkpoint's index, a count, and that many gaps; and so on.
  Numbers samples;
  // For a lone run: (step, gap) of the lowest and the highest gap between checkpoints, in order.
  Numbers trace;
  // (step, a, b) at each checkpoint.
  Numbers path;
};

// Up to this many replicates, bands are exact quantiles.
inline constexpr int kMostExactReplicates = 1024;

// The steps at which curves are recorded: evenly spaced, and closer near step 0, where runs move fast.
inline std::vector<int> checkpointsFor(const Experiment& experiment, const Recording& recording) {
  const int to = std::min(recording.to, experiment.steps());
  std::vector<int> steps;
  if (recording.curves || recording.path) {
    const int replicates = experiment.replicates();
    const int ensembleCount = replicates <= kMostExactReplicates ? 500 : 250;
    const int count = replicates == 1 ? 2000 : ensembleCount;
    const int widest = std::max(1, (to - recording.from + count - 1) / count);
    for (int step = recording.from; step < to; step += std::clamp(step / (count / 25), 1, widest)) {
      steps.push_back(step);
    }
  }
  steps.push_back(to);
  return steps;
}

}  // namespace hdlab
