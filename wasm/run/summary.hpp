#pragma once

#include "run/quantiles.hpp"
#include "run/rate.hpp"
#include "run/recording.hpp"

namespace hdlab {

// One method's results, so far.
struct MethodResult {
  // The gap of a lone run, or an ensemble's median with its 10% and 90% quantiles.
  Numbers steps, gap, low, high;
  Numbers path;

  int completed = 0, converged = 0, diverged = 0, failed = 0;
  // Over the runs that have ended. One that diverged or failed counts as +∞.
  Band finalGap{};
  double stepsToTarget = kNaN;  // the median; +∞ if half the runs missed the target
  double endStep = kNaN;        // the median
  std::string reason;           // why a run failed; of several reasons, the first in the alphabet
  Rate rate;
};

// Gathers the reports of one method's tasks. The final result does not depend on their order.
class Summary {
 public:
  Summary(const Experiment& experiment, const Recording& recording);

  void add(const Report& report);
  MethodResult result();

 private:
  void addSamples(const Numbers& samples);
  void addBands(MethodResult& result);

  int replicates_;
  std::vector<int> checkpoints_;
  std::vector<Numbers> samples_;
  std::vector<LogHistogram> histograms_;
  MethodResult gathered_;
  Numbers finalGaps_, stepsToTarget_, endSteps_;
};

}  // namespace hdlab
