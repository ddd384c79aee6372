// The one stepping loop: a block of runs of one method, with the rules for when a run ends.
#pragma once

#include <cstdint>
#include <memory>
#include <optional>
#include <string>
#include <vector>

#include "catalog/method/method.hpp"
#include "catalog/objective/objective.hpp"
#include "experiment/experiment.hpp"
#include "run/minibatch_checkpoints.hpp"

namespace hdlab {

enum class Status : std::uint8_t { kRunning, kCompleted, kConverged, kDiverged, kFailed };

struct Outcome {
  Status status = Status::kRunning;
  int steps = 0;
  double f = kNaN;
  double gap = kNaN;            // +∞ for a diverged or failed run; else f itself where f* is not known
  double stepsToTarget = kNaN;  // NaN if the run did not end at or below the target
  double gradients = 0;
  Point x;
  std::string reason;
};

class Batch {
 public:
  // One lane for each of `replicates`, whose number is a power of two.
  Batch(const Experiment& experiment, int method, std::span<const int> replicates,
        std::span<const Variation> variations = {});

  void step();

  bool finished() const { return liveCount_ == 0; }
  int methodIndex() const { return methodIndex_; }
  int stepsTaken() const { return step_; }
  Shape shape() const { return shape_; }
  const Outcome& outcome(int lane) const { return outcomes_[lane]; }

  // The present gap, or f itself where f* is not known. A run that has ended keeps its last one.
  // Under minibatch noise it is that of the last checkpoint.
  double gap(int lane) const {
    return outcomes_[lane].status == Status::kRunning ? std::max(gap_[lane], leastGap_[lane])
                                                      : outcomes_[lane].gap;
  }
  double floor(int lane) const { return floor_[lane]; }
  bool gapIsFresh() const { return examined_ == step_; }
  Point position(int lane) const;

  // For views that look inside a run.
  Method& method() { return *method_; }
  Iterate& iterate() { return *iterate_; }
  Objective& objective() { return objective_; }

 private:
  Batch(const Experiment& experiment, std::span<const Variation> variations, const Settings& document,
        int method, std::span<const int> replicates);

  void examine();
  void examineState();
  int examinationAfter(int step) const {
    return checkpoints_ && step >= 0 ? checkpoints_->after(step) : step + 1;
  }
  bool updateGaps();
  bool anyStateNotFinite();
  bool isStateFinite(int lane) const;
  void judgeAll(bool checkState);
  void judge(int lane, bool checkState);
  void endNotFinite(int lane);
  void end(int lane, Status status, std::string reason = {});

  Shape shape_;
  int methodIndex_;
  int lastStep_;
  std::vector<RunIdentity> runs_;
  Objective objective_;
  std::unique_ptr<DomainFaults> kineticFaults_ = std::make_unique<DomainFaults>();  // in this step
  std::unique_ptr<RowDraws> rows_;
  std::unique_ptr<Iterate> iterate_;
  std::unique_ptr<Method> method_;
  std::vector<Block*> state_;
  std::vector<Block*> watched_;  // the state, and x unless f shows when it overflows

  Lanes baseline_;  // f*, or 0 where that is not known
  Lanes floor_;
  Lanes target_;
  Lanes leastGap_;  // 0, or -∞ where f* is not known
  Lanes tolerance_;
  std::vector<int> patience_;
  Lanes gap_;
  Lanes lastAboveTarget_;
  Lanes energy_;
  int energyStep_ = -1;
  std::vector<int> lastHit_;
  std::vector<int> hitsInARow_;

  std::optional<MinibatchCheckpoints> checkpoints_;  // without them, f is examined at every step
  int examinedBefore_ = -1;
  int examined_ = -1;
  int nextExamined_ = 0;

  int step_ = 0;
  int liveCount_;
  std::vector<Outcome> outcomes_;
};

}  // namespace hdlab
