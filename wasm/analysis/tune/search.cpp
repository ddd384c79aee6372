#include "analysis/tune/search.hpp"

#include <cmath>
#include <numeric>
#include <utility>

#include "catalog/method/parameters.hpp"
#include "math/elementary.hpp"

namespace hdlab {
namespace {

constexpr int kRefiningRounds = 24;
constexpr int kLeastRound = 8;
// These three are shares of a range.
constexpr double kEdge = 0.03;
constexpr double kFirstReach = 0.25;
constexpr double kLastReach = 0.01;
constexpr std::size_t kLeaders = 4;
constexpr std::size_t kElite = 12;
constexpr int kMostRedraws = 8;
constexpr int kRungs = 16;
constexpr double kDecadesPerRung = 6;

int primeAt(std::size_t index) {
  for (int number = 2;; ++number) {
    int divisor = 2;
    while (divisor * divisor <= number && number % divisor != 0) ++divisor;
    if (divisor * divisor > number && index-- == 0) return number;
  }
}

// Halton's sequence: the digits of `index`, mirrored behind the point. Each coordinate has its own base.
double halton(int index, std::size_t coordinate) {
  const int base = primeAt(coordinate);
  double sum = 0;
  for (double unit = 1.0 / base; index > 0; index /= base, unit /= base) sum += unit * (index % base);
  return sum;
}

// Goes from `from` to `to` on a log scale.
double between(double from, double to, double share) {
  return from * positivePower(splat<Pack>(to / from), splat<Pack>(share))[0];
}

}  // namespace

// NOLINTNEXTLINE(bugprone-random-generator-seed): the search must be repeatable.
Search::Search(const std::vector<Dial>& dials, Values given, int budget)
    : given_(std::move(given)), budget_(budget) {
  for (const Dial& dial : dials) ranges_.push_back({dial, dial.usual(), dial.usual()});
}

std::vector<Values> Search::propose(double startGap) {
  if (left() == 0 || (ranges_.empty() && stage_ != Stage::kFirst)) return {};
  const Stage last = std::exchange(stage_, Stage::kRefining);
  if (last == Stage::kFirst) {
    stage_ = Stage::kFilled;
    round_.push_back(given_);
    tried_.insert(given_);
    fill(budget_ / 3 - 1, ranges_);
  } else if (last == Stage::kFilled && ranges_[0].dial.name() == kStepSize.name &&
             ranges_[0].dial.valid().low < ranges_[0].first.low &&
             std::none_of(
                 candidates_.begin() + 1, candidates_.end(),
                 [&](const Candidate& tried) { return tried.score.lateGap < startGap; })) {
    stage_ = Stage::kDescended;
    descendLadder();
  } else if (last == Stage::kDescended) {
    moveToLadder(startGap);
    fill((left() + 2) / 3, ranges_);
  } else {
    const int size = std::max(kLeastRound, budget_ / kRefiningRounds / kLeastRound * kLeastRound);
    widen(size / 2);
    refine(size);
  }
  return std::exchange(round_, {});
}

void Search::record(Candidate candidate) {
  candidates_.push_back(std::move(candidate));
  if (candidates_.back().rank < candidates_[best_].rank) best_ = candidates_.size() - 1;
}

int Search::edgeOf(std::size_t dial) const {
  if (candidates_.empty() || candidates_[best_].score.lateGap == kInfinity) return 0;
  const SearchedRange& range = ranges_[dial];
  const double position = placeOf(best_)[dial];
  const double margin = kEdge * range.first.width();
  if (position <= range.now.low + margin && range.now.low > range.dial.valid().low) return -1;
  return position >= range.now.high - margin && range.now.high < range.dial.valid().high ? 1 : 0;
}

// The given values may lie outside the ranges, and then count as on their edge.
Search::Place Search::placeOf(std::size_t candidate) const {
  Place place;
  for (const SearchedRange& range : ranges_) {
    const double value = candidates_[candidate].values[place.size()];
    place.push_back(std::clamp(range.dial.positionOf(value), range.now.low, range.now.high));
  }
  return place;
}

bool Search::add(const Place& place, bool evenIfTried) {
  Values values;
  for (const SearchedRange& range : ranges_)
    values.push_back(range.dial.valueAt(std::clamp(place[values.size()], range.now.low, range.now.high)));
  if (!tried_.insert(values).second && !evenIfTried) return false;
  round_.push_back(std::move(values));
  return true;
}

void Search::fill(int count, const std::vector<SearchedRange>& ranges) {
  for (; count > 0 && left() > 0; --count) {
    ++filled_;
    Place place;
    for (const SearchedRange& range : ranges) place.push_back(range.now.at(halton(filled_, place.size())));
    add(place, true);
  }
}

// From a far start every usual step size may overshoot, so far smaller ones are tried.
void Search::descendLadder() {
  for (int rung = 1, rungs = std::min(kRungs, left() / 2); rung <= rungs; ++rung) {
    round_.push_back(given_);
    round_.back()[0] = ranges_[0].dial.valueAt(ranges_[0].first.low - rung * kDecadesPerRung);
  }
}

// The range moves to lie between the largest step size that descended and the rung above it.
void Search::moveToLadder(double startGap) {
  SearchedRange& range = ranges_[0];
  for (auto tried = candidates_.begin() + budget_ / 3; tried != candidates_.end(); ++tried) {
    if (tried->score.lateGap >= startGap) continue;
    const double position = range.dial.positionOf(tried->values[0]);
    range.now = range.first = {position - 1, position + kDecadesPerRung};
    return;
  }
}

// Each widening adds half of the first range, and `count` candidates fill the new strip.
void Search::widen(int count) {
  for (std::size_t dial = 0; dial < ranges_.size(); ++dial) {
    SearchedRange& range = ranges_[dial];
    const int edge = edgeOf(dial);
    if (edge == 0 || range.widenings == kMostWidenings) continue;
    ++range.widenings;
    double& end = edge < 0 ? range.now.low : range.now.high;
    const double old = end;
    end = std::clamp(end + edge * range.first.width() / 2, range.dial.valid().low, range.dial.valid().high);
    std::vector<SearchedRange> strip = ranges_;
    strip[dial].now = {std::min(old, end), std::max(old, end)};
    fill(count, strip);
  }
}

// The best candidates that lie more than `reach` apart, so that one valley does not take every try.
std::vector<Search::Place> Search::leadersOf(const std::vector<std::size_t>& order, double reach) const {
  std::vector<Place> leaders;
  for (std::size_t at = 0; at < order.size() && leaders.size() < kLeaders; ++at) {
    const Place place = placeOf(order[at]);
    const auto isNear = [&](const Place& leader) {
      for (std::size_t dial = 0; dial < place.size(); ++dial) {
        if (std::abs(place[dial] - leader[dial]) > reach * ranges_[dial].first.width()) return false;
      }
      return true;
    };
    if (std::ranges::none_of(leaders, isNear)) leaders.push_back(place);
  }
  return leaders;
}

// In turn: a jump from the best, a jump from a leader, and two steps along the difference of two good
// candidates, which follow a ridge. Jumps have lengths on many scales, as a score need not be smooth.
void Search::refine(int count) {
  std::vector<std::size_t> order(candidates_.size());
  std::iota(order.begin(), order.end(), 0);
  std::ranges::sort(order, {}, [&](std::size_t index) { return std::pair(candidates_[index].rank, index); });
  const double spent = static_cast<double>(candidates_.size()) / budget_;
  const double reach = between(kFirstReach, kLastReach, std::max(0.0, 1.5 * spent - 0.5));
  const std::vector<Place> leaders = leadersOf(order, reach / 2);
  const auto anElite = [&] { return placeOf(order[bits_() % std::min(kElite, order.size())]); };

  for (int made = 0, redraws = 0; made < count && left() > 0;) {
    const int turn = made % 4;
    Place place = leaders[turn == 1 ? bits_() % leaders.size() : 0];
    const Place from = anElite();
    const Place to = turn == 2 ? place : anElite();
    const double along = turn < 2 ? 0 : 1.5 * uniform();
    const double longest = (turn < 2 ? reach : reach / 20) * (1 << redraws);
    const double length = between(longest, longest / 20, uniform());
    for (std::size_t dial = 0; dial < place.size(); ++dial)
      place[dial] +=
          along * (to[dial] - from[dial]) + (2 * uniform() - 1) * length * ranges_[dial].first.width();
    const bool added = add(place, redraws == kMostRedraws);
    made += added ? 1 : 0;
    redraws = added ? 0 : redraws + 1;
  }
}

}  // namespace hdlab
