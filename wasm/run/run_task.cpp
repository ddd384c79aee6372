#include "run/run_task.hpp"

#include <bit>
#include <utility>

#include "math/elementary.hpp"
#include "run/minima.hpp"
#include "run/plan.hpp"

namespace hdlab {
namespace {

// A fall below the floor cannot be measured, and does not count.
double digitsPerStep(const Outcome& outcome) {
  const double least = std::max(outcome.floor, kLeastNormal);
  if (outcome.gap == kInfinity) return -kInfinity;
  const Pack logs = logarithm(Pack{std::max(outcome.startGap, least), std::max(outcome.gap, least)});
  return outcome.steps == 0 ? 0 : (logs[0] - logs[1]) * std::numbers::log10e / outcome.steps;
}

}  // namespace

RunTask::RunTask(const Experiment& experiment, int method, std::span<const int> cells, int firstReplicate,
                 int count, const Recording& recording)
    : sweep_(experiment), method_(method), recording_(recording) {
  std::vector<int> byGroup(cells.begin(), cells.end());
  if (std::ranges::any_of(sweep_.axes(), &Sweep::Axis::structural))
    std::ranges::sort(byGroup, {}, [&](int cell) { return std::pair(sweep_.groupOf(cell), cell); });
  for (const int cell : byGroup) {
    const int end = std::min(firstReplicate + count, sweep_.replicatesOf(cell));
    for (int replicate = firstReplicate; replicate < end; ++replicate) {
      cells_.push_back(cell);
      replicates_.push_back(replicate);
    }
  }
}

bool RunTask::advance(double work) {
  while (next_ < cells_.size() && work > 0) {
    if (underWay_ == 0) startRuns();
    if (cohort_ ? cohort_->advance(std::min(recording_.to, experiment_->steps()), work) : advanceBlock(work))
      finishRuns();
  }
  return next_ == cells_.size();
}

bool RunTask::advanceBlock(double& work) {
  const int before = batch_->stepsTaken();
  const double size = batch_->shape().size() * workPerCoordinate_;
  const bool done = recorder_->advance(static_cast<int>(std::min(1 + work / size, 1e8)), report_);
  work -= (batch_->stepsTaken() - before) * size + (done ? workOfSetUp(size) : 0);
  return done;
}

double RunTask::progress() const {
  return static_cast<double>(next_) +
         (underWay_ == 0 ? 0 : underWay_ * (cohort_ ? cohort_->progress() : recorder_->progress()));
}

void RunTask::startRuns() {
  const int group = sweep_.groupOf(cells_[next_]);
  if (std::exchange(group_, group) != group) {
    experiment_ = sweep_.experimentAt(group);
    workPerCoordinate_ = workPerCoordinateStep(*experiment_, method_);
  }
  const bool records = recording_.curves || recording_.film || recording_.path != PathKind::kNone;
  const std::size_t most =
      std::min<std::size_t>(cells_.size() - next_, records ? widestBlock(*experiment_, method_)
                                                           : Cohort::capacity(*experiment_, method_));
  std::size_t alike = 1;
  while (alike < most && sweep_.groupOf(cells_[next_ + alike]) == group) ++alike;
  underWay_ = static_cast<int>(records ? std::bit_floor(alike) : alike);

  const auto replicates = std::span(replicates_).subspan(next_, underWay_);
  std::vector<Variation> variations =
      sweep_.variations(*experiment_, std::span(cells_).subspan(next_, underWay_));
  if (!records) {
    cohort_.emplace(*experiment_, method_, std::vector(replicates.begin(), replicates.end()),
                    std::move(variations));
    return;
  }
  batch_ = std::make_unique<Batch>(*experiment_, method_, replicates, variations,
                                   Probes{recording_.measure == Measure::kNumber ? recording_.number : ""});
  recorder_ = std::make_unique<Recorder>(*experiment_, *batch_, replicates_[next_], recording_);
}

void RunTask::finishRuns() {
  for (int run = 0; run < underWay_; ++run, ++next_)
    report(cohort_ ? cohort_->outcome(run) : batch_->outcome(run));
  underWay_ = 0;
  cohort_.reset();
  recorder_.reset();
  batch_.reset();
}

void RunTask::report(const Outcome& outcome) {
  if (outcome.status == Status::kRunning) return;
  report_.cell.push_back(cells_[next_]);
  report_.replicate.push_back(replicates_[next_]);
  report_.status.push_back(static_cast<double>(outcome.status));
  report_.steps.push_back(outcome.steps);
  report_.f.push_back(outcome.f);
  report_.minimum.push_back(outcome.minimum);
  report_.gap.push_back(outcome.gap);
  report_.stepsToTarget.push_back(outcome.stepsToTarget);
  report_.gradients.push_back(outcome.gradients);
  report_.values.push_back(outcome.values);
  report_.dimension.push_back(experiment_->dimension());
  report_.rate.push_back(std::isnan(outcome.minimum) ? kNaN : digitsPerStep(outcome));
  report_.rise.push_back(outcome.gap - outcome.startGap);
  report_.reason.push_back(outcome.reason.empty() ? -1 : static_cast<double>(report_.reasons.size()));
  if (!outcome.reason.empty()) report_.reasons.push_back(outcome.reason);
  if (recording_.finalPoints) report_.x.insert(report_.x.end(), outcome.x.begin(), outcome.x.end());
  if (!recording_.minimaFound || replicates_[next_] >= kMostPlacedReplicates || outcome.gap == kInfinity)
    return;
  std::string found = describeMinimumFound(*experiment_, outcome.x);
  if (!found.empty()) report_.minima.push_back(std::move(found));
}

}  // namespace hdlab
