#include "analysis/tune/step_size_search.hpp"

#include <algorithm>
#include <array>
#include <bit>
#include <cmath>
#include <utility>

#include "experiment/rules.hpp"
#include "run/plan.hpp"

namespace hdlab {
namespace {

constexpr std::array<double, 6> kRungsOfDecade{100, 70, 50, 30, 20, 15};
constexpr int kDecade = kRungsOfDecade.size();
constexpr int kRungsBelowOne = 40 * kDecade;
constexpr int kRungsAboveOne = 12 * kDecade;
constexpr int kRungsPastTheBest = 9;
constexpr int kRungsOfBlock = 8;

constexpr double kMostWorkOfRun = 1e7;
constexpr double kWorkOfReplicates = 1e6;
constexpr int kFewestSteps = 20;
constexpr int kMostSteps = 20'000;
// Odd, so that a run that swings between two points is seen to move.
constexpr int kStepsBetweenLooks = 7;
constexpr double kFlatShare = 1e-6;

// Rung 0 is 1. One division gives the double nearest to the decimal.
double stepSizeAt(int rung) {
  double digits = 1;
  double divisor = 100;
  for (; rung < 0; rung += kDecade) digits *= 10;
  for (; rung >= kDecade; rung -= kDecade) divisor *= 10;
  return digits * kRungsOfDecade[rung] / divisor;
}

bool areAlike(double a, double b) {
  return a == b || std::abs(a - b) <= 1e-12 * std::min(std::abs(a), std::abs(b));
}

// There is nothing to search for in a rule that never reads eps.
std::optional<double> naturalStepSizeOf(const Settings& method) {
  if (!method.has("text")) return method.entryIn(methods()).naturalStepSize;
  const std::vector<RuleNumber> read = factsOf(method).read;
  return !read.empty() && read[0].name == "eps" ? std::nullopt : std::optional(method.shared("stepSize"));
}

int trialStepsFor(const Experiment& experiment, double workPerStep) {
  const double affordable = std::min<double>(experiment.steps(), kMostWorkOfRun / workPerStep);
  return std::clamp(static_cast<int>(affordable), kFewestSteps, kMostSteps);
}

// A power of two, so that blocks and rungs fit into each other.
int trialReplicatesFor(const Experiment& experiment, double workPerRun) {
  const double count =
      std::min<double>(experiment.replicates(), std::max(2.0, kWorkOfReplicates / workPerRun));
  return static_cast<int>(std::bit_floor(static_cast<unsigned>(count)));
}

}  // namespace

StepSizeSearch::StepSizeSearch(Experiment experiment, int method)
    : experiment_(std::move(experiment)),
      method_(method),
      natural_(naturalStepSizeOf(experiment_.settings(1).element("methods", method))),
      workPerStep_(experiment_.dimension() * std::max(1.0, workPerCoordinateStep(experiment_, method))),
      trialSteps_(trialStepsFor(experiment_, workPerStep_)),
      replicates_(trialReplicatesFor(experiment_, workPerStep_ * trialSteps_)),
      width_(std::min(kRungsOfBlock * replicates_, widestBlock(experiment_, method))),
      over_(natural_.has_value()) {}

bool StepSizeSearch::advance(double work) {
  while (!over_ && work > 0) {
    if (!batch_) startBlock();
    const int from = batch_->stepsTaken();
    const int look =
        std::min((from / kStepsBetweenLooks + 1) * kStepsBetweenLooks, trialSteps_ - trialSteps_ / 10);
    batch_->advance(std::max(from + 1, look));
    work -= width_ * workPerStep_ * std::max(1, batch_->stepsTaken() - from);
    watchBlock();
    if (batch_->finished()) endBlock();
  }
  return over_;
}

double StepSizeSearch::best() const { return natural_.value_or(bestRung_ ? stepSizeAt(*bestRung_) : kNaN); }

// Of two runs that end alike, the one that got there first.
bool StepSizeSearch::isBetter(const Trial& trial, const Trial& other) {
  return areAlike(trial.lateGap, other.lateGap) ? trial.settledAt < other.settledAt
                                                : trial.lateGap < other.lateGap;
}

void StepSizeSearch::startBlock() {
  std::array variations{Variation{experiment_.field("methods." + std::to_string(method_) + ".stepSize"), {}},
                        Variation{experiment_.field("steps"), std::vector<double>(width_, trialSteps_)}};
  std::vector<int> replicates;
  for (int lane = 0; lane < width_; ++lane) {
    const int run = static_cast<int>(ofRung_.size()) + lane;
    variations[0].values.push_back(stepSizeAt(rungAt(rungsScored_ + run / replicates_)));
    replicates.push_back(run % replicates_);
  }
  batch_ = std::make_unique<Batch>(experiment_, method_, replicates, variations);
  block_.clear();
  for (int lane = 0; lane < width_; ++lane) block_.push_back({.startGap = batch_->gap(lane)});
  // Runs that end before their first step say nothing of step sizes.
  over_ = batch_->finished();
}

void StepSizeSearch::watchBlock() {
  const int step = batch_->stepsTaken();
  const bool isLate = batch_->finished() || step >= trialSteps_ - trialSteps_ / 10;
  if (!isLate && step % kStepsBetweenLooks != 0) return;
  for (int lane = 0; lane < width_; ++lane) {
    Trial& trial = block_[lane];
    const double gap = batch_->gap(lane);
    if (!areAlike(gap, std::exchange(trial.lastGap, gap))) trial.settledAt = step;
    if (isLate) trial.lateGap = std::max(trial.lateGap, gap);
  }
}

void StepSizeSearch::endBlock() {
  for (int lane = 0; lane < width_ && !over_; ++lane) {
    Trial& trial = ofRung_.emplace_back(block_[lane]);
    if (const Outcome& outcome = batch_->outcome(lane); outcome.status == Status::kConverged) {
      trial.lateGap = -kInfinity;
      trial.settledAt = outcome.steps;
    }
    if (std::ssize(ofRung_) < replicates_) continue;
    scoreRung();
    if (!isDirectionDone()) continue;
    over_ = climbing_ || bestRung_ != 0 || !isBestFlat();
    climbing_ = true;
    rungsScored_ = 0;
    break;
  }
  batch_.reset();
}

// A rung counts by a replicate somewhat worse than its median, unless over an eighth of them diverge.
void StepSizeSearch::scoreRung() {
  std::ranges::sort(ofRung_, {},
                    [](const Trial& trial) { return std::pair(trial.lateGap, trial.settledAt); });
  const Trial typical = ofRung_[replicates_ * 5 / 8];
  const bool descended =
      typical.lateGap < typical.startGap && ofRung_[replicates_ - 1 - replicates_ / 8].lateGap < kInfinity;
  // A shortened run may hide a slow instability, so there the next larger step size must descend too.
  const bool isSafe = lastRungDescended_ || trialSteps_ >= experiment_.steps();
  if (descended && isSafe && (!bestRung_ || isBetter(typical, best_))) {
    best_ = typical;
    bestRung_ = rungAt(rungsScored_);
  }
  lastRungDescended_ = descended;
  idleRungs_ = areAlike(typical.lateGap, typical.startGap) ? idleRungs_ + 1 : 0;
  ++rungsScored_;
  ofRung_.clear();
}

bool StepSizeSearch::isDirectionDone() const {
  if (climbing_) return rungsScored_ >= kRungsAboveOne || !lastRungDescended_ || !isBestFlat();
  return rungsScored_ >= kRungsBelowOne || idleRungs_ >= kDecade ||
         (bestRung_ && rungsScored_ > *bestRung_ + kRungsPastTheBest);
}

bool StepSizeSearch::isBestFlat() const {
  return best_.lateGap > kFlatShare * std::abs(best_.startGap) && best_.settledAt > trialSteps_ / 2;
}

}  // namespace hdlab
