#pragma once

#include "run/batch.hpp"
#include "run/recording.hpp"

namespace hdlab {

// Reads what a curve shows from a block of runs, without changing them. A run that has ended keeps its last
// value; one that diverged or failed reads +∞. NaN means that the measure does not exist for this run.
class Gauge {
 public:
  Gauge(Batch& batch, const Recording& recording);

  const Lanes& read();

 private:
  void gatherPositions();
  void readGradientNorm();
  void readDistance();
  void readEnergy();
  const Lanes& readScore();

  Batch& batch_;
  Shape shape_;
  Measure measure_;
  double beta_;
  std::optional<FitScore> score_;
  Scorer scorer_;
  Lanes values_;
  Block x_;
  Block work_;
};

}  // namespace hdlab
