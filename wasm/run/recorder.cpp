#include "run/recorder.hpp"

#include <utility>

namespace hdlab {

Recorder::Recorder(const Experiment& experiment, Batch& batch, int firstReplicate, const Recording& recording)
    : batch_(batch),
      firstReplicate_(firstReplicate),
      recording_(recording),
      checkpoints_(checkpointsFor(experiment, recording, batch.methodIndex())),
      tracing_(recording.curves && experiment.replicates() == 1),
      gauge_(batch, recording) {
  if (firstReplicate != 0) recording_.path = PathKind::kNone;
  if (recording_.path == PathKind::kLandscape) plane_.emplace(experiment, recording.across, recording.up);
  if (recording.film && firstReplicate == 0) film_.emplace(experiment, recording.layer);
  if (tracing_) noteExtremes();
}

bool Recorder::advance(int steps, Report& report) {
  const int limit = batch_.stepsTaken() + steps;
  if (film_ && batch_.stepsTaken() == 0) film_->watch(batch_, report.film);
  const int firstWatched = film_ || (tracing_ && recording_.points == 0) ? recording_.from : limit;
  const auto watch = [&](int checkpoint) {
    if (film_) film_->watch(batch_, report.film);
    const bool isWanted = recording_.points == 0 || batch_.stepsTaken() == checkpoint;
    if (tracing_ && (batch_.finished() || (isWanted && batch_.gapIsFresh()))) noteExtremes();
  };
  const auto isBefore = [&](int step) { return batch_.stepsTaken() < step && !batch_.finished(); };
  for (; checkpoint_ < checkpoints_.size(); ++checkpoint_) {
    const int checkpoint = checkpoints_[checkpoint_];
    for (const int until = std::min(checkpoint, limit); isBefore(until);) {
      batch_.advance(std::clamp(firstWatched, batch_.stepsTaken() + 1, until));
      watch(checkpoint);
    }
    if (isBefore(checkpoint)) return false;
    recordExtremes(report.trace);
    if (recording_.curves && !tracing_) recordSamples(report.samples);
    if (recording_.path != PathKind::kNone) recordPoint(report.path);
  }
  return true;
}

// Keeping both extremes of each stretch shows oscillation that sampling would alias away.
void Recorder::noteExtremes() {
  if (batch_.stepsTaken() < recording_.from) return;
  const double value = recording_.measure == Measure::kGap ? batch_.gap(0) : gauge_.read()[0];
  if (recording_.measure == Measure::kNumber && std::isnan(value)) return;
  const Extreme now{batch_.stepsTaken(), batch_.cost(0), value};
  if (!lowest_ || value < lowest_->value) lowest_ = now;
  if (!highest_ || value >= highest_->value) highest_ = now;
}

void Recorder::recordExtremes(Numbers& trace) {
  if (!lowest_ || !highest_) return;
  const auto record = [&](Extreme at) {
    trace.insert(trace.end(), {static_cast<double>(at.step), at.gradients, at.value});
  };
  record(lowest_->step < highest_->step ? *lowest_ : *highest_);
  if (lowest_->step != highest_->step) record(lowest_->step < highest_->step ? *highest_ : *lowest_);
  lowest_ = highest_ = std::nullopt;
}

void Recorder::recordSamples(Numbers& samples) {
  const int width = batch_.shape().width;
  double gradients = 0;
  for (int lane = 0; lane < width; ++lane) gradients = std::max(gradients, batch_.cost(lane));
  samples.insert(samples.end(), {static_cast<double>(checkpoint_), static_cast<double>(firstReplicate_),
                                 gradients, static_cast<double>(width)});
  const Lanes& values = gauge_.read();
  samples.insert(samples.end(), values.data(), values.data() + width);
}

void Recorder::recordPoint(Numbers& path) {
  const Outcome& first = batch_.outcome(0);
  const int step = first.status == Status::kRunning ? batch_.stepsTaken() : first.steps;
  if (std::exchange(lastPathStep_, step) == step) return;
  const Point x = batch_.position(0);
  if (recording_.path == PathKind::kPosition) {
    path.push_back(step);
    path.insert(path.end(), x.data(), x.data() + x.size());
    return;
  }
  const Block* p = batch_.motion().momentum();
  const int i = std::clamp(recording_.across, 0, batch_.shape().dimension - 1);
  const auto [a, b] = plane_ ? plane_->project(x, batch_.gap(0))
                             : PlanePoint{x[i], p != nullptr ? batch_.shape().lane(*p, 0)[i] : 0};
  path.insert(path.end(), {static_cast<double>(step), a, b});
}

}  // namespace hdlab
