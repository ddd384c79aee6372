#include "analysis/tune/trials.hpp"

#include <cmath>

#include "run/minima.hpp"
#include "run/quantiles.hpp"

namespace hdlab {

Trials::Trials(Experiment experiment, int method, std::vector<const Json*> fields, Count count)
    : experiment_(std::move(experiment)),
      method_(method),
      fields_(std::move(fields)),
      count_(count),
      targetGap_(targetOf(experiment_)),
      firstLateStep_(experiment_.steps() - experiment_.steps() / 10) {}

void Trials::start(std::vector<Values> candidates, std::vector<RunIdentity> draws) {
  candidates_ = std::move(candidates);
  draws_ = std::move(draws);
  scores_.assign(candidates_.size() * draws_.size(), {.lateGap = -kInfinity});
  startGaps_.clear();
  next_ = 0;
}

bool Trials::advance(double& work) {
  const Cohort::Observer observer{count_ == Count::kSteps ? firstLateStep_ : 0,
                                  std::bind_front(&Trials::observe, this)};
  while (next_ < scores_.size() && work > 0) {
    if (!cohort_) startRuns();
    if (cohort_->advance(experiment_.steps(), work, &observer)) finishRuns();
  }
  return next_ == scores_.size();
}

double Trials::progress() const {
  return static_cast<double>(next_) + (cohort_ ? cohort_->progress() * static_cast<double>(underWay_) : 0);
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

void Trials::startRuns() {
  underWay_ = std::min<std::size_t>(scores_.size() - next_, Cohort::capacity(experiment_, method_));
  std::vector<Variation> variations;
  variations.reserve(fields_.size() + 1);
  for (const Json* field : fields_) variations.push_back({field, {}});
  variations.push_back({experiment_.field("seed"), {}});
  std::vector<int> replicates;
  for (std::size_t run = next_; run < next_ + underWay_; ++run) {
    const Values& values = candidates_[run / draws_.size()];
    for (std::size_t field = 0; field < values.size(); ++field)
      variations[field].values.push_back(values[field]);
    const auto [seed, replicate] = draws_[run % draws_.size()];
    variations.back().values.push_back(seed);
    replicates.push_back(static_cast<int>(replicate));
  }
  cohort_.emplace(experiment_, method_, std::move(replicates), std::move(variations));
}

void Trials::observe(const Batch& batch, std::span<const int> runs) {
  const bool isLate = batch.stepsTaken() >= firstLateStep_;
  for (int lane = 0; lane < std::ssize(runs); ++lane) {
    Score& score = scores_[next_ + runs[lane]];
    const double gap = batch.gap(lane);
    if (isLate) score.lateGap = std::max(score.lateGap, gap);
    // The gradients spent when the gap last came down to the target.
    if (gap > targetGap_) {
      score.toTarget = kInfinity;
    } else if (score.toTarget == kInfinity) {
      score.toTarget = batch.cost(lane);
    }
  }
}

void Trials::finishRuns() {
  for (int run = 0; run < static_cast<int>(underWay_); ++run, ++next_) {
    const Outcome& outcome = cohort_->outcome(run);
    startGaps_.push_back(outcome.startGap);
    Score& score = scores_[next_];
    if (std::isnan(outcome.stepsToTarget)) {
      score.toTarget = kInfinity;
    } else if (count_ == Count::kSteps) {
      score.toTarget = outcome.stepsToTarget;
    }
    if (outcome.status == Status::kCompleted) continue;
    score.lateGap = outcome.gap;
    if (outcome.status == Status::kConverged) {
      score.toConverge = count_ == Count::kSteps ? outcome.steps : outcome.cost();
    } else {
      score.diverged = 1;
    }
  }
  cohort_.reset();
}

}  // namespace hdlab
