#pragma once

#include <optional>

#include "run/batch.hpp"
#include "run/recording.hpp"
#include "view/plane.hpp"

namespace hdlab {

// Some replicates of one method, run a slice at a time so that results stream and work can be dropped.
class RunTask {
 public:
  RunTask(Experiment experiment, int method, int firstReplicate, int count, const Recording& recording);

  // Does about `work` coordinate-steps. True once everything is done.
  bool advance(double work);
  // From 0 to 1.
  double progress() const;
  Report takeReport() { return std::exchange(report_, {}); }

 private:
  struct Extreme {
    int step;
    double gap;
  };

  void startBlock();
  void stepTo(int step);
  void noteExtremes();
  void recordCheckpoint();
  void finishBlock();

  Experiment experiment_;
  int method_;
  int first_;
  int next_;
  int end_;
  Recording recording_;
  std::vector<int> checkpoints_;
  bool tracing_;
  std::optional<Plane> plane_;

  std::unique_ptr<Batch> batch_;
  std::size_t checkpoint_ = 0;
  std::optional<Extreme> lowest_, highest_;
  int lastPathStep_ = -1;
  Report report_;
};

}  // namespace hdlab
