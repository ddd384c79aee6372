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
  double values = 0;  // of f, away from x
  Point x;
  std::string reason;
  // These are known from the start.
  double startGap = kNaN;
  double minimum = kNaN;
  double floor = 0;

  // In gradients, as which a value counts too.
  double cost() const { return gradients + values; }
};

class Batch {
 public:
  // One lane for each of `replicates`, whose number is a power of two.
  Batch(Experiment experiment, int method, std::span<const int> replicates,
        std::span<const Variation> variations = {}, const Probes& probes = {});
  Batch(const Batch&) = delete;

  // Steps on until so many are taken, or all runs have ended.
  void advance(int until);
  void step() { advance(step_ + 1); }

  bool finished() const { return liveCount_ == 0; }
  int liveCount() const { return liveCount_; }
  int methodIndex() const { return methodIndex_; }
  int stepsTaken() const { return step_; }
  Shape shape() const { return shape_; }
  const Outcome& outcome(int lane) const { return outcomes_[lane]; }
  // That of a run that has ended. Its point and its reason can be taken only once.
  Outcome takeOutcome(int lane) { return std::move(outcomes_[lane]); }
  bool isRunning(int lane) const { return outcomes_[lane].status == Status::kRunning; }

  // The present gap, or f itself where f* is not known. A run that has ended keeps its last one.
  // Under minibatch noise it is that of the last checkpoint.
  double gap(int lane) const {
    return isRunning(lane) ? std::max(gap_[lane], leastGap_[lane]) : outcomes_[lane].gap;
  }
  // As Outcome::cost.
  double cost(int lane) const {
    return isRunning(lane) ? motion_->gradientCount(lane, step_) + motion_->valueCount(lane, step_)
                           : outcomes_[lane].cost();
  }
  bool gapIsFresh() const { return !checkpoints_ || examined_ == step_; }
  Point position(int lane) const;

  // The lanes that a step still works on, ended ones among them.
  int lanesStepped() const;
  // Takes over the same runs, each from a lane of another block. Those have all taken as many steps.
  struct Origin {
    Batch* batch;
    int lane;
  };
  void adopt(std::span<const Origin> origins);

  // For views that look inside a run.
  Motion& motion() { return *motion_; }
  Objective& objective() { return objective_; }

 private:
  // Some neighbouring lanes.
  struct Stretch {
    int first;
    int count;
  };

  // What a run had when the stopping test last held.
  struct Hit {
    int step = -1;
    int inARow = 0;
    std::shared_ptr<const Outcome> outcome = {};
  };

  void setTolerances(const Settings& document, const Settings& method);
  bool advanceStretch(Stretch lanes, int to);
  bool anyLive(Stretch lanes) const;
  bool flushSubnormals();
  void examine(Stretch lanes, bool mayNotBeFinite = true);
  int examinationAfter(int step) const {
    return checkpoints_ && step >= 0 ? checkpoints_->after(step) : step + 1;
  }
  bool updateGaps(Stretch lanes);
  bool moveWindows(int at, Pack value);
  bool anyStateNotFinite(Stretch lanes);
  bool isStateFinite(int lane) const;
  void endIfFailed(int lane);
  void judge(int lane);
  void endNotFinite(int lane, const DomainFaults& kineticFaults);
  Outcome outcomeNow(int lane, Status status, std::string reason = {});
  void end(int lane, Outcome outcome);

  Experiment experiment_;
  std::vector<Variation> variations_;
  Settings document_;
  Shape shape_;
  int methodIndex_;
  int lastStep_;
  std::vector<RunIdentity> runs_;
  Objective objective_;
  DomainFaults kineticFaults_;  // of the last step
  std::unique_ptr<Motion> motion_;

  Lanes baseline_;  // f*, or 0 where that is not known
  Lanes target_;
  Lanes leastGap_;  // 0, or -∞ where f* is not known
  Lanes tolerance_;
  std::vector<int> patience_;
  Lanes gap_;
  Lanes lastAboveTarget_;  // the step, or ∞ while a run is above it
  Lanes energy_;
  bool energyIsFresh_ = false;
  std::vector<Hit> hits_;

  std::optional<MinibatchCheckpoints> checkpoints_;  // without them, f is watched at every step
  int examinedBefore_ = -1;
  int examined_ = -1;
  int nextExamined_ = 0;

  int step_ = 0;
  int lanesAtOnce_;
  int liveCount_;
  std::vector<Outcome> outcomes_;
};

}  // namespace hdlab
