#include "run/summary.hpp"

#include <cmath>

#include "run/batch.hpp"

namespace hdlab {

Summary::Summary(const Experiment& experiment, const Recording& recording)
    : replicates_(experiment.replicates()), checkpoints_(checkpointsFor(experiment, recording)) {
  if (replicates_ > kMostExactReplicates) {
    histograms_.resize(checkpoints_.size());
  } else if (replicates_ > 1) {
    samples_.resize(checkpoints_.size());
  }
}

void Summary::add(const Report& report) {
  for (std::size_t run = 0; run < report.status.size(); ++run) {
    switch (static_cast<Status>(report.status[run])) {
      case Status::kConverged: ++gathered_.converged; break;
      case Status::kDiverged: ++gathered_.diverged; break;
      case Status::kFailed: ++gathered_.failed; break;
      default: ++gathered_.completed;
    }
    finalGaps_.push_back(report.gap[run]);
    stepsToTarget_.push_back(std::isnan(report.stepsToTarget[run]) ? kInfinity : report.stepsToTarget[run]);
    endSteps_.push_back(report.steps[run]);
  }
  for (const std::string& reason : report.reasons) {
    if (gathered_.reason.empty() || reason < gathered_.reason) gathered_.reason = reason;
  }
  for (std::size_t at = 0; at < report.trace.size(); at += 2) {
    gathered_.steps.push_back(report.trace[at]);
    gathered_.gap.push_back(report.trace[at + 1]);
  }
  gathered_.path.insert(gathered_.path.end(), report.path.begin(), report.path.end());
  addSamples(report.samples);
}

void Summary::addSamples(const Numbers& samples) {
  for (std::size_t at = 0; at < samples.size();) {
    const auto checkpoint = static_cast<std::size_t>(samples[at]);
    const std::span gaps(&samples[at + 2], static_cast<std::size_t>(samples[at + 1]));
    at += 2 + gaps.size();
    if (histograms_.empty()) {
      samples_[checkpoint].insert(samples_[checkpoint].end(), gaps.begin(), gaps.end());
    } else {
      for (const double gap : gaps) histograms_[checkpoint].add(gap);
    }
  }
}

void Summary::addBands(MethodResult& result) {
  const bool allEnded = static_cast<int>(endSteps_.size()) == replicates_;
  const double lastStep = allEnded ? *std::max_element(endSteps_.begin(), endSteps_.end()) : kInfinity;
  for (std::size_t at = 0; at < checkpoints_.size(); ++at) {
    if (histograms_.empty() ? samples_[at].empty() : histograms_[at].empty()) break;
    const Band band = histograms_.empty() ? bandOf(samples_[at]) : histograms_[at].band();
    result.steps.push_back(checkpoints_[at]);
    result.low.push_back(band.low);
    result.gap.push_back(band.median);
    result.high.push_back(band.high);
    if (checkpoints_[at] >= lastStep) break;
  }
}

MethodResult Summary::result() {
  MethodResult result = gathered_;
  if (replicates_ > 1) addBands(result);
  result.finalGap = bandOf(finalGaps_);
  result.stepsToTarget = bandOf(stepsToTarget_).median;
  result.endStep = bandOf(endSteps_).median;
  // Past the median run's end, the median curve only repeats its last value.
  const auto moving = static_cast<std::size_t>(
      std::upper_bound(result.steps.begin(), result.steps.end(), result.endStep) - result.steps.begin());
  if (std::isfinite(result.finalGap.median)) {
    result.rate = measureRate({result.steps.data(), moving}, {result.gap.data(), moving});
  }
  return result;
}

}  // namespace hdlab
