#include "run/run_task.hpp"

#include <bit>
#include <map>

#include "math/elementary.hpp"
#include "run/minima.hpp"
#include "run/plan.hpp"

namespace hdlab {
namespace {

// Setting a block up costs about as much as this many of its steps.
constexpr int kStepsOfSetUp = 20;

// A fall below the floor cannot be measured, and does not count.
double digitsPerStep(double startGap, const Outcome& outcome, double floor) {
  const double least = std::max(floor, kLeastNormal);
  if (outcome.gap == kInfinity) return -kInfinity;
  const Pack logs = logarithm(Pack{std::max(startGap, least), std::max(outcome.gap, least)});
  return outcome.steps == 0 ? 0 : (logs[0] - logs[1]) * std::numbers::log10e / outcome.steps;
}

}  // namespace

RunTask::RunTask(const Experiment& experiment, int method, std::span<const int> cells, int firstReplicate,
                 int count, const Recording& recording)
    : sweep_(experiment), method_(method), recording_(recording) {
  std::multimap<int, int> byGroup;
  for (const int cell : cells) byGroup.emplace(sweep_.groupOf(cell), cell);
  for (const auto& [group, cell] : byGroup) {
    const int end = std::min(firstReplicate + count, sweep_.replicatesOf(cell));
    for (int replicate = firstReplicate; replicate < end; ++replicate) {
      cells_.push_back(cell);
      replicates_.push_back(replicate);
    }
  }
}

bool RunTask::advance(double work) {
  while (next_ < cells_.size() && work > 0) {
    if (!batch_) startBlock();
    const int before = batch_->stepsTaken();
    const double size = batch_->shape().size() * workPerCoordinate_;
    const bool done = recorder_->advance(static_cast<int>(std::min(1 + work / size, 1e8)), report_);
    work -= static_cast<double>(batch_->stepsTaken() - before + (done ? kStepsOfSetUp : 0)) * size;
    if (done) finishBlock();
  }
  return next_ == cells_.size();
}

double RunTask::progress() const {
  return static_cast<double>(next_) + (batch_ ? batch_->shape().width * recorder_->progress() : 0);
}

void RunTask::startBlock() {
  const int group = sweep_.groupOf(cells_[next_]);
  if (std::exchange(group_, group) != group) {
    experiment_ = sweep_.experimentAt(group);
    workPerCoordinate_ = workPerCoordinateStep(*experiment_, method_);
  }
  const std::size_t most =
      std::min<std::size_t>(cells_.size() - next_, widestBlock(experiment_->dimension()));
  std::size_t alike = 1;
  while (alike < most && sweep_.groupOf(cells_[next_ + alike]) == group) ++alike;
  const std::size_t width = std::bit_floor(alike);

  batch_ = std::make_unique<Batch>(*experiment_, method_, std::span(replicates_).subspan(next_, width),
                                   sweep_.variations(*experiment_, std::span(cells_).subspan(next_, width)));
  recorder_ = std::make_unique<Recorder>(*experiment_, *batch_, replicates_[next_], recording_);
  startGaps_ = Gauge(*batch_, {}).read();
}

void RunTask::finishBlock() {
  for (int lane = 0; lane < batch_->shape().width; ++lane, ++next_) {
    const Outcome& outcome = batch_->outcome(lane);
    if (outcome.status == Status::kRunning) continue;
    report_.cell.push_back(cells_[next_]);
    report_.replicate.push_back(replicates_[next_]);
    report_.status.push_back(static_cast<double>(outcome.status));
    report_.steps.push_back(outcome.steps);
    report_.f.push_back(outcome.f);
    report_.minimum.push_back(batch_->objective().minimum[lane]);
    report_.gap.push_back(outcome.gap);
    report_.stepsToTarget.push_back(outcome.stepsToTarget);
    report_.gradients.push_back(outcome.gradients);
    report_.dimension.push_back(experiment_->dimension());
    const bool hasGap = !std::isnan(report_.minimum.back());
    report_.rate.push_back(hasGap ? digitsPerStep(startGaps_[lane], outcome, batch_->floor(lane)) : kNaN);
    report_.rise.push_back(outcome.gap - startGaps_[lane]);
    if (outcome.status == Status::kFailed || outcome.status == Status::kDiverged)
      report_.reasons.push_back(outcome.reason);
    if (recording_.finalPoints) report_.x.insert(report_.x.end(), outcome.x.begin(), outcome.x.end());
    if (!recording_.minimaFound || replicates_[next_] >= kMostPlacedReplicates || outcome.gap == kInfinity)
      continue;
    std::string found = describeMinimumFound(*experiment_, outcome.x);
    if (!found.empty()) report_.minima.push_back(std::move(found));
  }
  recorder_.reset();
  batch_.reset();
}

}  // namespace hdlab
