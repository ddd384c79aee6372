#include "run/gauge.hpp"

#include <cmath>

namespace hdlab {

Gauge::Gauge(Batch& batch, const Recording& recording)
    : batch_(batch),
      shape_(batch.shape()),
      measure_(recording.measure),
      beta_(recording.beta),
      values_(shape_.lanes(kNaN)) {
  if (measure_ != Measure::kGap) x_ = work_ = shape_.block();
  if (measure_ < Measure::kLoss || measure_ > Measure::kHeldOutAccuracy) return;
  score_ = {measure_ == Measure::kHeldOutLoss || measure_ == Measure::kHeldOutAccuracy,
            measure_ >= Measure::kAccuracy};
  if (batch.objective().scorer) scorer_ = batch.objective().scorer(*score_);
}

const Lanes& Gauge::read() {
  if (measure_ == Measure::kGap) {
    for (int lane = 0; lane < shape_.width; ++lane) values_[lane] = batch_.gap(lane);
    return values_;
  }
  if (measure_ == Measure::kNumber) {
    for (int lane = 0; lane < shape_.width; ++lane) {
      if (batch_.isRunning(lane) || batch_.outcome(lane).steps == batch_.stepsTaken())
        values_[lane] = batch_.motion().probed(lane);
    }
    return values_;
  }
  gatherPositions();
  if (score_) return readScore();
  switch (measure_) {
    case Measure::kGradientNorm: readGradientNorm(); break;
    case Measure::kDistance: readDistance(); break;
    default: readEnergy();
  }
  for (int lane = 0; lane < shape_.width; ++lane) {
    if (batch_.gap(lane) == kInfinity) values_[lane] = kInfinity;
  }
  return values_;
}

void Gauge::gatherPositions() {
  x_ = batch_.motion().x().head(shape_.size());
  for (int lane = 0; lane < shape_.width; ++lane) {
    if (batch_.outcome(lane).status != Status::kRunning) shape_.lane(x_, lane) = batch_.outcome(lane).x;
  }
}

void Gauge::readGradientNorm() {
  batch_.objective().function->evaluate(x_, work_, nullptr);
  for (int lane = 0; lane < shape_.width; ++lane) values_[lane] = lengthOf(shape_.lane(work_, lane));
}

// A run that diverged gets no row right.
const Lanes& Gauge::readScore() {
  if (!scorer_) return values_.setConstant(kNaN);
  scorer_(x_, values_);
  for (int lane = 0; lane < shape_.width; ++lane) {
    if (batch_.gap(lane) == kInfinity) values_[lane] = score_->accuracy ? 0 : kInfinity;
  }
  return values_;
}

// To the nearest minimizer.
void Gauge::readDistance() {
  values_ = kNaN;
  for (const Point& minimizer : batch_.objective().minimizers) {
    for (int lane = 0; lane < shape_.width; ++lane) {
      values_[lane] = std::fmin(values_[lane], lengthOf(shape_.lane(x_, lane) - minimizer));
    }
  }
}

// k(p), or k(p) + gap + β⟨x - x*, p⟩
void Gauge::readEnergy() {
  const Block* p = batch_.motion().momentum();
  const std::vector<Point>& minimizers = batch_.objective().minimizers;
  if (p == nullptr || (beta_ != 0 && minimizers.empty())) {
    values_ = kNaN;
    return;
  }
  batch_.motion().kineticEnergy()->evaluate(p->head(shape_.size()), work_, &values_);
  for (int lane = 0; lane < shape_.width && measure_ == Measure::kEnergy; ++lane) {
    values_[lane] += batch_.gap(lane);
    if (beta_ != 0)
      values_[lane] += beta_ * sumOf((shape_.lane(x_, lane) - minimizers[0]) * shape_.lane(*p, lane));
  }
}

}  // namespace hdlab
