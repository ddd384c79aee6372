#include "analysis/tune/trials.hpp"

#include <bit>
#include <cmath>

#include "run/minima.hpp"
#include "run/plan.hpp"
#include "run/quantiles.hpp"

namespace hdlab {

Trials::Trials(Experiment experiment, int method, std::vector<const Json*> fields, Count count)
    : experiment_(std::move(experiment)),
      method_(method),
      fields_(std::move(fields)),
      count_(count),
      targetGap_(targetOf(experiment_)),
      workPerCoordinate_(workPerCoordinateStep(experiment_, method)) {}

void Trials::start(std::vector<Values> candidates, std::vector<RunIdentity> draws) {
  candidates_ = std::move(candidates);
  draws_ = std::move(draws);
  scores_.assign(candidates_.size() * draws_.size(), {.lateGap = -kInfinity});
  startGaps_.clear();
  next_ = 0;
}

bool Trials::advance(double& work) {
  while (next_ < scores_.size() && work > 0) {
    if (batch_) {
      batch_->step();
    } else {
      startBlock();
    }
    work -= batch_->shape().size() * workPerCoordinate_;
    observe();
    if (batch_->finished()) finishBlock();
  }
  return next_ == scores_.size();
}

double Trials::progress() const {
  const double underWay =
      batch_ ? batch_->stepsTaken() / (experiment_.steps() + 1.0) * batch_->shape().width : 0;
  return static_cast<double>(next_) + underWay;
}

Score Trials::scoreOf(std::size_t candidate) const {
  const auto runs = std::span(scores_).subspan(candidate * draws_.size(), draws_.size());
  Score score;
  for (const auto figure : {&Score::toTarget, &Score::toConverge, &Score::lateGap}) {
    std::vector<double> values;
    for (const Score& run : runs) values.push_back(run.*figure);
    score.*figure = bandOf(values).median;
  }
  for (const Score& run : runs) score.diverged += run.diverged;
  score.diverged /= static_cast<double>(runs.size());
  return score;
}

double Trials::startGap() const {
  std::vector<double> gaps = startGaps_;
  return bandOf(gaps).median;
}

void Trials::startBlock() {
  const std::size_t width =
      std::bit_floor(std::min<std::size_t>(scores_.size() - next_, widestBlock(experiment_.dimension())));
  std::vector<Variation> variations;
  variations.reserve(fields_.size() + 1);
  for (const Json* field : fields_) variations.push_back({field, {}});
  variations.push_back({experiment_.field("seed"), {}});
  std::vector<int> replicates;
  for (std::size_t run = next_; run < next_ + width; ++run) {
    const Values& values = candidates_[run / draws_.size()];
    for (std::size_t field = 0; field < values.size(); ++field)
      variations[field].values.push_back(values[field]);
    const auto [seed, replicate] = draws_[run % draws_.size()];
    variations.back().values.push_back(seed);
    replicates.push_back(static_cast<int>(replicate));
  }
  batch_ = std::make_unique<Batch>(experiment_, method_, replicates, variations);
  for (int lane = 0; lane < batch_->shape().width; ++lane) startGaps_.push_back(batch_->gap(lane));
}

void Trials::observe() {
  const bool isLate = batch_->stepsTaken() >= experiment_.steps() - experiment_.steps() / 10;
  if (!isLate && count_ == Count::kSteps) return;
  for (int lane = 0, width = batch_->shape().width; lane < width; ++lane) {
    Score& score = scores_[next_ + lane];
    const double gap = batch_->gap(lane);
    if (isLate) score.lateGap = std::max(score.lateGap, gap);
    // The gradients spent when the gap last came down to the target.
    if (gap > targetGap_) {
      score.toTarget = kInfinity;
    } else if (score.toTarget == kInfinity) {
      score.toTarget = batch_->iterate().gradientCount(lane);
    }
  }
}

void Trials::finishBlock() {
  for (int lane = 0; lane < batch_->shape().width; ++lane, ++next_) {
    const Outcome& outcome = batch_->outcome(lane);
    Score& score = scores_[next_];
    if (std::isnan(outcome.stepsToTarget)) {
      score.toTarget = kInfinity;
    } else if (count_ == Count::kSteps) {
      score.toTarget = outcome.stepsToTarget;
    }
    if (outcome.status == Status::kCompleted) continue;
    score.lateGap = outcome.gap;
    if (outcome.status == Status::kConverged) {
      score.toConverge = count_ == Count::kSteps ? outcome.steps : outcome.gradients;
    } else {
      score.diverged = 1;
    }
  }
  batch_.reset();
}

}  // namespace hdlab
