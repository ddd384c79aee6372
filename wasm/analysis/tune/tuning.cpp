#include "analysis/tune/tuning.hpp"

#include "catalog/noise/noise.hpp"
#include "catalog/start/start.hpp"
#include "language/script/script.hpp"
#include "run/minima.hpp"

namespace hdlab {
namespace {

constexpr std::uint32_t kTuningSeeds = 5;

bool dependsOnSeed(const Settings& document, const Settings& method) {
  if (drawsItsStart(document) || document.child("start").entryIn(starts()).random ||
      document.child("startMomentum").entryIn(starts()).random)
    return true;
  if (method.entryIn(methods()).noisy == NoisyGradients::kNone) return false;
  if (method.has("text")) {
    const std::set<std::string> called = script::parse(method.text("text"), script::Genre::kRule).called;
    if (called.contains("rand") || called.contains("randn") || called.contains("randint")) return true;
  }
  const Settings noise = noiseOf(method);
  return noise.entryIn(noises()).drawsRows ||
         varianceOf(noise, Purpose::kGradient)[0] + varianceOf(noise, Purpose::kKineticGradient)[0] > 0;
}

double floorBeforeConverging(const Experiment& experiment) {
  const Settings document = experiment.settings(1);
  const double minimum = makeObjective(document.child("objective")).minimum[0];
  if (std::isnan(minimum)) return 0;
  const double floor = roundingFloor(experiment);
  return floor > std::max(document.shared("tolerance"), 1e-14 * std::abs(minimum)) ? floor : 0;
}

RangeReport describe(const SearchedRange& range, int edge) {
  const auto ends = [&](Interval interval) {
    return std::array{range.dial.valueAt(interval.low), range.dial.valueAt(interval.high)};
  };
  return {std::string(range.dial.name()),
          range.dial.scale(),
          ends(range.first),
          ends(range.now),
          range.widenings,
          edge};
}

}  // namespace

Tuning::Tuning(const Experiment& experiment, int method, Goal goal, Count count, int budget)
    : goal_(goal), targetGap_(targetOf(experiment)), floor_(floorBeforeConverging(experiment)) {
  const Settings document = experiment.settings(1);
  const Settings own = document.element("methods", method);
  const auto seed = static_cast<std::uint32_t>(document.shared("seed"));
  if (dependsOnSeed(document, own)) {
    for (int replicate = 0; replicate < experiment.replicates(); ++replicate)
      ownDraws_.push_back({seed, static_cast<std::uint32_t>(replicate)});
    for (std::uint32_t next = 1; next <= kTuningSeeds; ++next) tuningDraws_.push_back({seed + next, 0});
  } else {
    ownDraws_ = tuningDraws_ = {{seed, 0}};
  }

  const std::vector<Dial> dials = dialsOf(own);
  std::vector<const Json*> fields;
  Values given;
  for (const Dial& dial : dials) {
    fields.push_back(experiment.field("methods." + std::to_string(method) + "." + std::string(dial.name())));
    given.push_back(own.lanesOf(*fields.back())[0]);
  }
  const int seeds = static_cast<int>(tuningDraws_.size());
  budget_ = budget / seeds * seeds;
  search_.emplace(dials, given, budget / seeds);
  trials_.emplace(experiment, method, fields, count);
  trials_->start({given}, ownDraws_);
}

bool Tuning::advance(double work) {
  while (!after_ && trials_->advance(work)) finishRound();
  return after_.has_value();
}

void Tuning::finishRound() {
  if (searching_) {
    for (std::size_t index = 0; index < trials_->candidates().size(); ++index) {
      const Score score = trials_->scoreOf(index);
      search_->record({trials_->candidates()[index], score, rankOf(score, goal_, targetGap_, floor_)});
    }
    startGap_ = trials_->startGap();
  } else if (!before_) {
    before_ = trials_->scoreOf(0);
  } else {
    turnedDown_ = isWorse(trials_->scoreOf(0), *before_);
    after_ = turnedDown_ ? *before_ : trials_->scoreOf(0);
    return;
  }
  runsDone_ += trials_->progress();
  std::vector<Values> round = search_->propose(startGap_);
  searching_ = !round.empty();
  if (searching_) {
    trials_->start(std::move(round), tuningDraws_);
  } else {
    trials_->start({search_->candidates()[search_->best()].values}, ownDraws_);
  }
}

bool Tuning::isWorse(const Score& after, const Score& before) const {
  if (goal_ == Goal::kTarget && after.toTarget > before.toTarget) return true;
  return rankOf(after, goal_, targetGap_, floor_) > rankOf(before, goal_, targetGap_, floor_);
}

double Tuning::progress() const {
  return (runsDone_ + trials_->progress()) / (budget_ + 2 * static_cast<double>(ownDraws_.size()));
}

TuningReport Tuning::takeReport() {
  TuningReport report{
      progress(), tuningDraws_.size(), turnedDown_ ? 0 : search_->best(), turnedDown_, before_, after_};
  for (std::size_t dial = 0; dial < search_->ranges().size(); ++dial)
    report.ranges.push_back(describe(search_->ranges()[dial], search_->edgeOf(dial)));
  for (; reported_ < search_->candidates().size(); ++reported_)
    report.candidates.push_back(search_->candidates()[reported_]);
  return report;
}

}  // namespace hdlab
