#pragma once

#include "analysis/tune/score.hpp"
#include "math/random.hpp"
#include "run/cohort.hpp"

namespace hdlab {

// One number for each tuned field.
using Values = std::vector<double>;

// Runs one method with each of some candidates' values, all on the same draws, as the lanes of blocks.
class Trials {
 public:
  Trials(Experiment experiment, int method, std::vector<const Json*> fields, Count count);

  void start(std::vector<Values> candidates, std::vector<RunIdentity> draws);
  // Does about `work` coordinate-steps, and takes them off it. True once every run has ended.
  bool advance(double& work);
  // How many runs are done, a block under way counting in part.
  double progress() const;

  const std::vector<Values>& candidates() const { return candidates_; }
  Score scoreOf(std::size_t candidate) const;
  // The median gap before the first step.
  double startGap() const;

 private:
  void startRuns();
  void observe(const Batch& batch, std::span<const int> runs);
  void finishRuns();

  Experiment experiment_;
  int method_;
  std::vector<const Json*> fields_;
  Count count_;
  double targetGap_;
  int firstLateStep_;

  std::vector<Values> candidates_;
  std::vector<RunIdentity> draws_;
  // One for each run, a candidate's side by side.
  std::vector<Score> scores_;
  std::vector<double> startGaps_;
  std::size_t next_ = 0;
  std::size_t underWay_ = 0;
  std::optional<Cohort> cohort_;
};

}  // namespace hdlab
