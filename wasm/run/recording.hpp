// What is kept of a run. Its size does not depend on the number of steps: a closer look runs it again.
#pragma once

#include <cstdint>
#include <string>
#include <vector>

#include "experiment/experiment.hpp"
#include "run/minibatch_checkpoints.hpp"

namespace hdlab {

using Numbers = std::vector<double>;

// What a curve shows.
enum class Measure : std::uint8_t {
  kGap,
  kGradientNorm,
  kDistance,
  kKinetic,
  kEnergy,
  kLoss,
  kHeldOutLoss,
  kAccuracy,
  kHeldOutAccuracy,
  kNumber  // one that a rule assigns
};

// Which point of replicate 0 is recorded at each checkpoint.
enum class PathKind : std::uint8_t {
  kNone,
  kLandscape,  // x in the landscape's plane
  kPhase,      // (xᵢ, pᵢ) for the coordinate `across`
  kPosition,   // all of x, at step `to` alone
};

// What the caller wants. It changes no result.
struct Recording {
  bool curves = false;
  Measure measure = Measure::kGap;
  double beta = 0;          // kEnergy is H + β⟨x - x*, p⟩
  std::string number = {};  // the name for kNumber
  PathKind path = PathKind::kNone;
  // The coordinates that span the landscape's plane; -1 for the plane through the start and the minimum.
  int across = -1;
  int up = -1;
  bool film = false;  // replicate 0's frames, as run/film.hpp has them
  int layer = -1;
  bool finalPoints = false;  // every run's last x
  bool minimaFound = false;  // which minimum each run ended at
  // The steps that the curves cover. Runs stop at `to`, and have an outcome only if they end by then.
  int from = 0;
  int to = 0;
  int points = 0;  // up to this many even steps, with the values at just those; 0 for the usual
};

// What a task has found since its last report.
struct Report {
  // One entry for each run whose block has ended.
  Numbers cell, replicate, status, steps, f, minimum, gap, stepsToTarget, gradients, values, dimension;
  // Powers of ten that the gap fell in a step, on average; NaN where f* is not known.
  Numbers rate;
  Numbers rise;    // the last gap less the first
  Numbers reason;  // its place among `reasons`, or -1
  std::vector<std::string> reasons;
  std::vector<std::string> minima;  // of the runs that found one of several
  Numbers x;

  // For an ensemble: a checkpoint's index, a block's first replicate, its greatest count of gradients, its
  // width, and that many values; and so on.
  Numbers samples;
  // For a lone run: (step, gradients, value) of the lowest and the highest value between checkpoints.
  Numbers trace;
  // (step, a, b) at each checkpoint, or (step, x…).
  Numbers path;
  Numbers film;
};

inline constexpr std::size_t kSampleHead = 4;

// Telling which minimum a run found takes a descent of its own, so it is done for the first replicates.
inline constexpr int kMostPlacedReplicates = 32;

// Up to this many replicates, bands are exact quantiles.
inline constexpr int kMostExactReplicates = 1024;

// The steps at which curves are recorded: evenly spaced, and closer near step 0, where runs move fast.
// Minibatch runs have f only at their own checkpoints, and the methods of an ensemble share theirs. A lone
// run of a `method` with whole gradients keeps the finer steps.
inline std::vector<int> checkpointsFor(const Experiment& experiment, const Recording& recording,
                                       int method = 0) {
  const int to = std::min(recording.to, experiment.steps());
  if (!recording.curves && (recording.path == PathKind::kNone || recording.path == PathKind::kPosition))
    return {to};
  const int replicates = experiment.replicates();
  for (int other = 0; other < experiment.methodCount(); ++other) {
    if (replicates == 1 && other != method) continue;
    if (const auto own = minibatchCheckpoints(experiment.settings(1), other))
      return own->covering(recording.from, to);
  }
  std::vector<int> steps;
  const int ensembleCount = replicates <= kMostExactReplicates ? 500 : 250;
  const int usualCount = replicates == 1 ? 2000 : ensembleCount;
  const int count = recording.points > 0 ? recording.points : usualCount;
  const int widest = std::max(1, (to - recording.from + count - 1) / count);
  for (int step = recording.from; step < to;) {
    steps.push_back(step);
    step += recording.points > 0 ? widest : std::clamp(step / (count / 25), 1, widest);
  }
  steps.push_back(to);
  return steps;
}

}  // namespace hdlab
