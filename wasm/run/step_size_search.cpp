#include "run/step_size_search.hpp"

#include <array>

#include "run/plan.hpp"

namespace hdlab {
namespace {

constexpr std::array<double, 6> kRungsOfDecade{100, 70, 50, 30, 20, 15};
constexpr int kRungs = 40 * kRungsOfDecade.size();
constexpr int kRungsPastTheBest = 9;

double stepSizeAt(int rung) {
  double divisor = 100;
  for (std::size_t decade = 0; decade < rung / kRungsOfDecade.size(); ++decade) divisor *= 10;
  return kRungsOfDecade[rung % kRungsOfDecade.size()] / divisor;
}

// As many as a few milliseconds buy, but 100 unless even those would take long.
int trialStepsFor(const Experiment& experiment, double workPerStep) {
  const double fewest = std::clamp(1e7 / workPerStep, 20.0, 100.0);
  return static_cast<int>(
      std::clamp(std::min<double>(experiment.steps(), 250'000 / workPerStep), fewest, 2000.0));
}

}  // namespace

StepSizeSearch::StepSizeSearch(Experiment experiment, int method)
    : experiment_(std::move(experiment)),
      method_(method),
      natural_(experiment_.settings(1).element("methods", method).entryIn(methods()).naturalStepSize),
      width_(std::min(8, widestBlock(experiment_.dimension()))),
      workPerStep_(experiment_.dimension() * std::max(1.0, workPerCoordinateStep(experiment_, method))),
      trialSteps_(trialStepsFor(experiment_, workPerStep_)) {}

bool StepSizeSearch::advance(double work) {
  if (natural_) return true;
  while (work > 0) {
    if (!batch_) {
      if (rung_ >= kRungs || (bestRung_ >= 0 && rung_ > bestRung_ + kRungsPastTheBest)) return true;
      startRungs();
    }
    work -= width_ * workPerStep_;
    if (!batch_->finished()) batch_->step();
    // The worst gap of the last tenth, so that a lucky dip does not win.
    if (batch_->finished() || batch_->stepsTaken() >= trialSteps_ - trialSteps_ / 10) {
      for (int lane = 0; lane < width_; ++lane)
        worstLateGap_[lane] = std::max(worstLateGap_[lane], batch_->gap(lane));
    }
    if (batch_->finished()) scoreRungs();
  }
  return false;
}

double StepSizeSearch::best() const {
  return natural_.value_or(bestRung_ < 0 ? kNaN : stepSizeAt(bestRung_));
}

void StepSizeSearch::startRungs() {
  std::array variations{Variation{experiment_.field("methods." + std::to_string(method_) + ".stepSize"), {}},
                        Variation{experiment_.field("steps"), std::vector<double>(width_, trialSteps_)}};
  for (int lane = 0; lane < width_; ++lane) variations[0].values.push_back(stepSizeAt(rung_ + lane));
  batch_ = std::make_unique<Batch>(experiment_, method_, std::vector<int>(width_, 0), variations);
  startGap_ = batch_->gap(0);
  worstLateGap_ = batch_->shape().lanes(-kInfinity);
  // Runs that end before their first step say nothing of step sizes.
  if (batch_->finished()) rung_ = kRungs;
}

void StepSizeSearch::scoreRungs() {
  for (int lane = 0; lane < width_; ++lane, ++rung_) {
    const Outcome& outcome = batch_->outcome(lane);
    const bool converged = outcome.status == Status::kConverged;
    const bool descended = (converged ? outcome.gap : worstLateGap_[lane]) < startGap_;
    const Score score = converged ? Score{outcome.steps, 0} : Score{trialSteps_ + 1, worstLateGap_[lane]};
    if (descended && lastRungDescended_ && (bestRung_ < 0 || score < bestScore_)) {
      bestScore_ = score;
      bestRung_ = rung_;
    }
    lastRungDescended_ = descended;
  }
  batch_.reset();
}

}  // namespace hdlab
