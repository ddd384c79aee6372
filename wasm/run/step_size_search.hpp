#pragma once

#include "run/batch.hpp"

namespace hdlab {

// Finds a step size that works for one method. It tries short runs down the ladder 1, 0.7, 0.5, 0.3, 0.2,
// 0.15, 0.1, …, a block of rungs at a time, and takes the best rung whose larger neighbour also descends.
// A method that is stable at any step size names its own, and nothing is run.
class StepSizeSearch {
 public:
  StepSizeSearch(Experiment experiment, int method);

  // Does about `work` coordinate-steps. True once the search is over.
  bool advance(double work);
  // NaN if no step size lowered f.
  double best() const;

 private:
  // Steps to converge, then the gap.
  using Score = std::pair<int, double>;

  void startRungs();
  void scoreRungs();

  Experiment experiment_;
  int method_;
  std::optional<double> natural_;
  int width_;
  double workPerStep_;
  int trialSteps_;
  std::unique_ptr<Batch> batch_;
  double startGap_ = 0;
  Lanes worstLateGap_;
  int rung_ = 0;
  bool lastRungDescended_ = true;
  int bestRung_ = -1;
  Score bestScore_;
};

}  // namespace hdlab
