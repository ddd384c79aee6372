#include "run/run_task.hpp"

#include <bit>
#include <numeric>

namespace hdlab {

RunTask::RunTask(Experiment experiment, int method, int firstReplicate, int count, const Recording& recording)
    : experiment_(std::move(experiment)),
      method_(method),
      first_(firstReplicate),
      next_(firstReplicate),
      end_(firstReplicate + count),
      recording_(recording),
      checkpoints_(checkpointsFor(experiment_, recording)),
      tracing_(recording.curves && experiment_.replicates() == 1) {
  if (recording.path && firstReplicate == 0) plane_.emplace(experiment_);
}

bool RunTask::advance(double work) {
  while (next_ < end_ && work > 0) {
    if (!batch_) startBlock();
    const int before = batch_->stepsTaken();
    const int size = batch_->shape().size();
    const int checkpoint = checkpoints_[checkpoint_];
    stepTo(static_cast<int>(std::min<double>(checkpoint, before + 1 + work / size)));
    work -= static_cast<double>(batch_->stepsTaken() - before + 1) * size;
    if (batch_->stepsTaken() < checkpoint && !batch_->finished()) continue;
    recordCheckpoint();
    if (++checkpoint_ == checkpoints_.size()) finishBlock();
  }
  return next_ == end_;
}

double RunTask::progress() const {
  const double underWay =
      batch_ ? batch_->shape().width * (batch_->stepsTaken() / (checkpoints_.back() + 1.0)) : 0;
  return (next_ - first_ + underWay) / (end_ - first_);
}

void RunTask::startBlock() {
  const auto fitting = static_cast<unsigned>(std::min(end_ - next_, widestBlock(experiment_.dimension())));
  std::vector<int> replicates(std::bit_floor(fitting));
  std::iota(replicates.begin(), replicates.end(), next_);
  batch_ = std::make_unique<Batch>(experiment_, method_, replicates);
  checkpoint_ = 0;
  if (tracing_) noteExtremes();
}

void RunTask::stepTo(int step) {
  Batch& batch = *batch_;
  while (batch.stepsTaken() < step && !batch.finished()) {
    batch.step();
    if (tracing_) noteExtremes();
  }
}

// Keeping both extremes of each stretch shows oscillation that sampling would alias away.
void RunTask::noteExtremes() {
  const Extreme now{batch_->stepsTaken(), batch_->gap(0)};
  if (now.step < recording_.from) return;
  if (!lowest_ || now.gap < lowest_->gap) lowest_ = now;
  if (!highest_ || now.gap >= highest_->gap) highest_ = now;
}

void RunTask::recordCheckpoint() {
  const int width = batch_->shape().width;
  if (lowest_ && highest_) {
    const auto [earlier, later] =
        std::minmax(*lowest_, *highest_, [](Extreme a, Extreme b) { return a.step < b.step; });
    report_.trace.insert(report_.trace.end(), {static_cast<double>(earlier.step), earlier.gap});
    if (later.step != earlier.step) {
      report_.trace.insert(report_.trace.end(), {static_cast<double>(later.step), later.gap});
    }
    lowest_ = highest_ = std::nullopt;
  }
  if (recording_.curves && !tracing_) {
    report_.samples.insert(report_.samples.end(),
                           {static_cast<double>(checkpoint_), static_cast<double>(width)});
    for (int lane = 0; lane < width; ++lane) report_.samples.push_back(batch_->gap(lane));
  }
  const Outcome& first = batch_->outcome(0);
  const int step = first.status == Status::kRunning ? batch_->stepsTaken() : first.steps;
  if (plane_ && next_ == 0 && std::exchange(lastPathStep_, step) != step) {
    const auto [a, b] = plane_->project(batch_->position(0), batch_->gap(0));
    report_.path.insert(report_.path.end(), {static_cast<double>(step), a, b});
  }
}

void RunTask::finishBlock() {
  const int width = batch_->shape().width;
  for (int lane = 0; lane < width; ++lane) {
    const Outcome& outcome = batch_->outcome(lane);
    if (outcome.status == Status::kRunning) continue;
    report_.status.push_back(static_cast<double>(outcome.status));
    report_.steps.push_back(outcome.steps);
    report_.f.push_back(outcome.f);
    report_.gap.push_back(outcome.gap);
    report_.stepsToTarget.push_back(outcome.stepsToTarget);
    report_.gradients.push_back(outcome.gradients);
    if (outcome.status == Status::kFailed) report_.reasons.push_back(outcome.reason);
    if (recording_.finalPoints) report_.x.insert(report_.x.end(), outcome.x.begin(), outcome.x.end());
  }
  next_ += width;
  batch_.reset();
}

}  // namespace hdlab
