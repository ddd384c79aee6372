#pragma once

#include <map>

#include "experiment/experiment.hpp"
#include "run/quantiles.hpp"
#include "run/rate.hpp"
#include "run/recording.hpp"

namespace hdlab {

// How many replicates of an ensemble keep their own curve.
inline constexpr int kSingles = 8;

// One method's results, so far.
struct MethodResult {
  // The curve of a lone run, or an ensemble's median with its 10% and 90% quantiles.
  Numbers steps, values, low, high;
  Numbers gradients;  // the evaluations spent by each of those steps; in an ensemble, the most of any run
  Numbers singles;    // the first replicates' own curves, one after another
  Numbers path, film;

  int completed = 0, converged = 0, diverged = 0, failed = 0;
  // Over the runs that have ended. One that diverged or failed counts as +∞.
  Band finalGap{};
  // The same for a table, where a run whose f fell without bound counts as -∞; and that median between the
  // ends of its 95% confidence interval.
  Band signedGap{};
  Band medianInterval{};
  Numbers finalGaps;            // by replicate, once all have ended
  double stepsToTarget = kNaN;  // the median; +∞ if half the runs missed the target
  double endStep = kNaN;        // the median
  double lowestF = kInfinity;   // of the runs' last values
  Rate rate;
  std::string reason;       // why a run failed, or else what overflowed in one that diverged
  std::string minimaFound;  // for an ensemble, the commonest few with their counts
};

// Gathers the reports of one method's tasks. The final result does not depend on their order.
class Summary {
 public:
  // Gaps at or below `roundingFloor` are left out of the rate.
  Summary(const Experiment& experiment, const Recording& recording, double roundingFloor = 0);

  void add(const Report& report);
  MethodResult result();

 private:
  void addSamples(const Numbers& samples);
  void addBands(MethodResult& result);
  std::string describeMinima() const;

  Experiment experiment_;
  int replicates_;
  double roundingFloor_;
  std::vector<int> checkpoints_;
  std::vector<Numbers> samples_;
  std::vector<LogHistogram> histograms_;
  Numbers gradients_;
  std::vector<Numbers> singles_;
  MethodResult gathered_;
  Numbers gapByReplicate_, finalGaps_, signedGaps_, stepsToTarget_, endSteps_;
  std::string failure_, overflow_;  // the first reason of each kind in the alphabet
  std::map<std::string, int> minima_;
};

// In how many replicates the first method's final gap is the lower. Both meet the same draws.
int countAhead(const Numbers& first, const Numbers& second);

}  // namespace hdlab
