#include "run/summary.hpp"

#include <cmath>

#include "math/sample.hpp"
#include "run/batch.hpp"

namespace hdlab {
namespace {

constexpr int kMinimaNamed = 4;
// Steps are lost in the rounding of x once it has about this relative error.
constexpr double kGrainOfX = 1e-12;

// The gap at that distance from a minimizer: 0 for one at the origin, and none if no minimizer is known.
std::optional<double> gapAtGrainOfX(const Experiment& experiment) {
  const Settings settings = experiment.settings(1).child("objective");
  // A regression's own floor lies higher.
  if (settings.has("data")) return 0;
  const Objective objective = makeObjective(settings);
  if (objective.minimizers.empty()) return {};
  const Point nudge = 1 + kGrainOfX * alternating(experiment.dimension(), 1, -0.618);
  double gap = 0;
  for (const Point& minimizer : objective.minimizers)
    gap = std::max(gap, sampleOf(*objective.function, minimizer * nudge).value - objective.minimum[0]);
  return gap;
}

Rate rateAbove(double floor, const MethodResult& result, int replicates) {
  if (!std::isfinite(result.finalGap.median)) return {};
  // Past the median run's end the median curve only repeats its last value, and below the floor it is noise.
  std::size_t telling = result.steps.size();
  while (telling > 0 && (result.steps[telling - 1] > result.endStep || result.values[telling - 1] <= floor))
    --telling;
  const Rate rate = measureRate({result.steps.data(), telling}, {result.values.data(), telling});
  // A run that has arrived did not stall or grow, however its curve looked on the way.
  const bool arrived = 2 * result.converged >= replicates || result.finalGap.median <= floor;
  return arrived && (rate.trend == Trend::kStalled || rate.trend == Trend::kGrowing) ? Rate{} : rate;
}

}  // namespace

Summary::Summary(const Experiment& experiment, const Recording& recording, double roundingFloor)
    : experiment_(experiment),
      replicates_(experiment.replicates()),
      roundingFloor_(roundingFloor),
      checkpoints_(checkpointsFor(experiment, recording)),
      gapByReplicate_(replicates_) {
  if (replicates_ == 1) return;
  gradients_.resize(checkpoints_.size());
  singles_.assign(std::min(replicates_, kSingles), Numbers(checkpoints_.size(), kNaN));
  if (replicates_ > kMostExactReplicates) {
    histograms_.resize(checkpoints_.size());
  } else {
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
    gapByReplicate_[static_cast<std::size_t>(report.replicate[run])] = report.gap[run];
    if (std::isfinite(report.f[run])) gathered_.lowestF = std::min(gathered_.lowestF, report.f[run]);
    finalGaps_.push_back(report.gap[run]);
    signedGaps_.push_back(report.f[run] == -kInfinity ? -kInfinity : report.gap[run]);
    stepsToTarget_.push_back(std::isnan(report.stepsToTarget[run]) ? kInfinity : report.stepsToTarget[run]);
    endSteps_.push_back(report.steps[run]);
    if (report.reason[run] < 0) continue;
    const std::string& reason = report.reasons[static_cast<std::size_t>(report.reason[run])];
    std::string& first = report.status[run] == static_cast<double>(Status::kFailed) ? failure_ : overflow_;
    if (first.empty() || reason < first) first = reason;
  }
  gathered_.reason = failure_.empty() ? overflow_ : failure_;
  for (const std::string& minimum : report.minima) ++minima_[minimum];
  for (std::size_t at = 0; at < report.trace.size(); at += 3) {
    gathered_.steps.push_back(report.trace[at]);
    gathered_.gradients.push_back(report.trace[at + 1]);
    gathered_.values.push_back(report.trace[at + 2]);
  }
  gathered_.path.insert(gathered_.path.end(), report.path.begin(), report.path.end());
  gathered_.film.insert(gathered_.film.end(), report.film.begin(), report.film.end());
  addSamples(report.samples);
}

void Summary::addSamples(const Numbers& samples) {
  for (std::size_t at = 0; at < samples.size();) {
    const auto checkpoint = static_cast<std::size_t>(samples[at]);
    const auto first = static_cast<std::size_t>(samples[at + 1]);
    gradients_[checkpoint] = std::max(gradients_[checkpoint], samples[at + 2]);
    const std::span values(&samples[at + kSampleHead], static_cast<std::size_t>(samples[at + 3]));
    at += kSampleHead + values.size();
    for (std::size_t lane = 0; lane < values.size() && first + lane < singles_.size(); ++lane) {
      singles_[first + lane][checkpoint] = values[lane];
    }
    for (const double value : values) {
      if (std::isnan(value)) continue;
      if (histograms_.empty()) {
        samples_[checkpoint].push_back(value);
      } else {
        histograms_[checkpoint].add(value);
      }
    }
  }
}

void Summary::addBands(MethodResult& result) {
  const bool allEnded = static_cast<int>(endSteps_.size()) == replicates_;
  const double lastStep = allEnded ? *std::max_element(endSteps_.begin(), endSteps_.end()) : kInfinity;
  const auto isEmpty = [&](std::size_t at) {
    return histograms_.empty() ? samples_[at].empty() : histograms_[at].empty();
  };
  // A number that a rule assigns has no value before the first step, or until its branch has run.
  std::size_t first = 0;
  while (first < checkpoints_.size() && isEmpty(first)) ++first;
  for (std::size_t at = first; at < checkpoints_.size() && !isEmpty(at); ++at) {
    const Band band = histograms_.empty() ? bandOf(samples_[at]) : histograms_[at].band();
    result.steps.push_back(checkpoints_[at]);
    result.gradients.push_back(gradients_[at]);
    result.low.push_back(band.low);
    result.values.push_back(band.median);
    result.high.push_back(band.high);
    if (checkpoints_[at] >= lastStep) break;
  }
  for (const Numbers& single : singles_) {
    result.singles.insert(result.singles.end(), single.data() + first,
                          single.data() + first + result.steps.size());
  }
}

std::string Summary::describeMinima() const {
  if (replicates_ == 1) return minima_.empty() ? "" : minima_.begin()->first;
  std::multimap<int, std::string_view> commonestFirst;
  for (const auto& [minimum, count] : minima_) commonestFirst.emplace(-count, minimum);
  const auto inRuns = [](int count) {
    return " in " + std::to_string(count) + (count == 1 ? " run" : " runs");
  };
  std::string text;
  int named = 0;
  int others = 0;
  for (const auto& [negatedCount, minimum] : commonestFirst) {
    if (named++ >= kMinimaNamed) {
      others -= negatedCount;
    } else {
      text += (text.empty() ? "" : "; ") + std::string(minimum) + inRuns(-negatedCount);
    }
  }
  if (others > 0) text += (others == 1 ? "; another minimum" : "; other minima") + inRuns(others);
  if (text.empty() || replicates_ <= kMostPlacedReplicates) return text;
  return text + ", among the first " + std::to_string(kMostPlacedReplicates);
}

MethodResult Summary::result() {
  MethodResult result = gathered_;
  if (replicates_ > 1) addBands(result);
  result.finalGap = bandOf(finalGaps_);
  result.signedGap = bandOf(signedGaps_);
  result.medianInterval = medianInterval(signedGaps_);
  if (static_cast<int>(finalGaps_.size()) == replicates_) result.finalGaps = gapByReplicate_;
  result.stepsToTarget = bandOf(stepsToTarget_).median;
  result.endStep = bandOf(endSteps_).median;
  result.minimaFound = describeMinima();

  result.rate = rateAbove(roundingFloor_, result, replicates_);
  const double startGap = result.values.empty() ? kNaN : result.values.front();
  if (result.finalGap.median > roundingFloor_ && result.finalGap.median < 1e-6 * startGap) {
    // With no minimizer to look at, a stall is put down to rounding if it lies as deep as it would in a bowl.
    const double inBowl = result.rate.trend == Trend::kStalled ? kGrainOfX * kGrainOfX * startGap : 0;
    const double grain = gapAtGrainOfX(experiment_).value_or(inBowl);
    if (result.finalGap.median <= grain) result.rate = rateAbove(grain, result, replicates_);
  }
  return result;
}

int countAhead(const Numbers& first, const Numbers& second) {
  int ahead = 0;
  for (std::size_t run = 0; run < std::min(first.size(), second.size()); ++run)
    ahead += first[run] < second[run] ? 1 : 0;
  return ahead;
}

}  // namespace hdlab
