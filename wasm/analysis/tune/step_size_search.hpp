#pragma once

#include "run/batch.hpp"

namespace hdlab {

// Finds the best step size for one method on the ladder 1, 0.7, 0.5, 0.3, 0.2, 0.15, 0.1, …, by running the
// experiment itself at each rung, with fewer replicates and steps only where it is costly. The ladder is
// continued above 1 if f hardly falls there. The method's present step size plays no part.
// A method that is stable at any step size names its own, and nothing is run.
class StepSizeSearch {
 public:
  StepSizeSearch(Experiment experiment, int method);

  // Does about `work` coordinate-steps. True once the search is over.
  bool advance(double work);
  // NaN if no step size lowered f.
  double best() const;

 private:
  struct Trial {
    double startGap = 0;
    // The worst gap of the last tenth, so that a lucky dip does not win. -∞ for a run that converged.
    double lateGap = -kInfinity;
    double lastGap = 0;
    int settledAt = 0;  // the last step at which the gap still moved
  };

  static bool isBetter(const Trial& trial, const Trial& other);
  int rungAt(int place) const { return climbing_ ? -1 - place : place; }
  void startBlock();
  void watchBlock();
  void endBlock();
  void scoreRung();
  bool isDirectionDone() const;
  bool isBestFlat() const;

  Experiment experiment_;
  int method_;
  std::optional<double> natural_;
  double workPerStep_;
  int trialSteps_;
  int replicates_;
  int width_;

  std::unique_ptr<Batch> batch_;
  std::vector<Trial> block_;
  std::vector<Trial> ofRung_;
  bool climbing_ = false;
  bool over_ = false;
  int rungsScored_ = 0;  // in the present direction
  int idleRungs_ = 0;    // in a row, at which the gap stayed where it started
  bool lastRungDescended_ = true;
  std::optional<int> bestRung_;
  Trial best_;
};

}  // namespace hdlab
