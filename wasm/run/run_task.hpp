#pragma once

#include <optional>
#include <utility>

#include "experiment/sweep.hpp"
#include "run/cohort.hpp"
#include "run/recorder.hpp"

namespace hdlab {

// Some runs of one method, done a slice at a time so that results stream and work can be dropped.
// Replicates and sweep cells alike become the lanes of blocks.
class RunTask {
 public:
  // For each of `cells`, the replicates from `firstReplicate` on, `count` at most.
  RunTask(const Experiment& experiment, int method, std::span<const int> cells, int firstReplicate, int count,
          const Recording& recording);

  // Does about `work` coordinate-steps. True once everything is done.
  bool advance(double work);
  // How many runs are done, a block under way counting in part.
  double progress() const;
  Report takeReport() { return std::exchange(report_, {}); }

 private:
  void startRuns();
  bool advanceBlock(double& work);
  void finishRuns();
  void report(const Outcome& outcome);

  Sweep sweep_;
  int method_;
  Recording recording_;
  // One entry for each run, those that can share a block side by side.
  std::vector<int> cells_, replicates_;
  std::size_t next_ = 0;

  int group_ = -1;
  std::optional<Experiment> experiment_;
  double workPerCoordinate_ = 1;
  // The runs under way: a cohort, or a block whose curves or path are recorded.
  int underWay_ = 0;
  std::optional<Cohort> cohort_;
  std::unique_ptr<Batch> batch_;
  std::unique_ptr<Recorder> recorder_;
  Report report_;
};

}  // namespace hdlab
