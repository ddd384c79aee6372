#pragma once

#include <optional>

#include "run/film.hpp"
#include "run/gauge.hpp"
#include "run/plane.hpp"

namespace hdlab {

// Steps one block from checkpoint to checkpoint, and writes its curves and its path into a report.
class Recorder {
 public:
  Recorder(const Experiment& experiment, Batch& batch, int firstReplicate, const Recording& recording);

  // Takes up to `steps` steps. True once the last checkpoint is recorded.
  bool advance(int steps, Report& report);
  // From 0 to 1.
  double progress() const { return batch_.stepsTaken() / (checkpoints_.back() + 1.0); }

 private:
  struct Extreme {
    int step;
    double gradients;
    double value;
  };

  void noteExtremes();
  void recordExtremes(Numbers& trace);
  void recordSamples(Numbers& samples);
  void recordPoint(Numbers& path);

  Batch& batch_;
  int firstReplicate_;
  Recording recording_;
  std::vector<int> checkpoints_;
  std::size_t checkpoint_ = 0;
  bool tracing_;
  Gauge gauge_;
  std::optional<Extreme> lowest_, highest_;
  std::optional<Plane> plane_;
  std::optional<Film> film_;
  int lastPathStep_ = -1;
};

}  // namespace hdlab
