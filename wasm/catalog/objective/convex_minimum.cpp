#include "catalog/objective/convex_minimum.hpp"

#include <nlohmann/json.hpp>

#include "catalog/penalty/penalty.hpp"
#include "catalog/start/start.hpp"
#include "math/recent.hpp"
#include "search/convex_search.hpp"

namespace hdlab {
namespace {

constexpr double kMostNumbersKept = 2e6;
constexpr double kLeastWeight = 2000;
constexpr double kNanosecondsOfSearch = 3e10;

// The places in a packed minimum.
enum : std::uint8_t { kNeedsStart, kValue, kFloor, kPoint };

struct Attempt {
  // The document's start plays a part only where f is not finite at any of the usual ones.
  bool needsStart = false;
  std::optional<ConvexSearch> search;
  ConvexMinimum withoutSearch;
};

Recent<std::vector<double>>& known() {
  static Recent<std::vector<double>> minima;
  return minima;
}

std::string keyOf(const Settings& settings, bool withStart) {
  const Settings document = settings.root();
  std::string key = std::to_string(settings.shape().dimension) + settings.json().dump();
  if (hasPenalty(settings)) key += document.child("penalty").json().dump();
  return withStart ? key + document.child("start").json().dump() + document.child("seed").json().dump() : key;
}

std::shared_ptr<Attempt> begin(const Settings& settings) {
  Objective own = settings.entryIn(objectives()).make(settings);
  auto attempt = std::make_shared<Attempt>();
  Proximable h;
  if (const std::shared_ptr<const Penalty> penalty = penaltyOf(settings)) {
    h = {[=](const Point& x) { return penalty->value(x); },
         [=](const Point& v, double s) { return penalty->prox(v, s); }};
    // A point that minimizes both f and h minimizes their sum.
    for (const Point& x : own.minimizers) {
      if (!std::isfinite(own.minimum[0]) || !(penalty->prox(x, 1) == x).all()) continue;
      attempt->withoutSearch = {own.minimum[0], own.floor.size() > 0 ? own.floor[0] : 0, x};
      return attempt;
    }
  }
  const int dimension = settings.shape().dimension;
  const double cost = (objectiveCost(settings) + 50) * dimension;
  const int budget = static_cast<int>(std::clamp(kNanosecondsOfSearch / cost, 3000.0, 60'000.0));
  const std::array<Point, 4> starts{own.start, Point::Ones(dimension),
                                    Point::Constant(dimension, 0.5 / dimension),
                                    firstStart(settings.root(), own.start)};
  for (const Point& start : starts) {
    attempt->needsStart = &start == &starts.back();
    const Sample there = sampleOf(*own.function, h.prox ? h.prox(start, 0) : start);
    if (!std::isfinite(there.value) || !there.gradient.allFinite()) continue;
    attempt->search.emplace(std::move(own.function), h, there.x, budget);
    break;
  }
  return attempt;
}

}  // namespace

bool seeksConvexMinimum(const Settings& settings) {
  return hasPenalty(settings) ? isConvex(settings) : settings.has("text") && isFound(settings);
}

std::string convexMinimumKey(const Settings& settings) {
  return keyOf(settings, !known().find(keyOf(settings, false)));
}

std::vector<double> packedConvexMinimum(const Settings& settings) {
  const auto found = known().find(convexMinimumKey(settings));
  return found ? *found : std::vector<double>{};
}

void rememberConvexMinimum(const Settings& settings, std::span<const double> packed) {
  const std::string key = keyOf(settings, packed[kNeedsStart] != 0);
  known().forget(key);
  known().add(key, std::make_shared<std::vector<double>>(packed.begin(), packed.end()),
              kLeastWeight + static_cast<double>(packed.size()));
  known().trim(kMostNumbersKept);
}

double advanceConvexMinimum(const Settings& settings) {
  static Recent<Attempt> underWay;
  const std::string key = convexMinimumKey(settings);
  if (known().find(key)) return 1;
  auto attempt = underWay.find(key);
  if (!attempt) {
    underWay.add(key, attempt = begin(settings.alone()));
    underWay.trim(1);
  }
  const std::optional<ConvexMinimum> found =
      attempt->search ? attempt->search->advance() : attempt->withoutSearch;
  if (!found) return attempt->search->progress();
  std::vector<double> packed{attempt->needsStart ? 1.0 : 0.0, found->value, found->floor};
  packed.insert(packed.end(), found->x.data(), found->x.data() + found->x.size());
  rememberConvexMinimum(settings, packed);
  underWay.forget(key);
  return 1;
}

void findConvexMinimum(Objective& objective, const Settings& settings) {
  while (advanceConvexMinimum(settings) < 1) {
  }
  const std::vector<double> packed = packedConvexMinimum(settings);
  objective.minimum = packed[kValue];
  objective.floor = settings.shape().lanes(packed[kFloor]);
  if (!std::isnan(packed[kValue]))
    objective.minimizers = {pointFrom(&packed[kPoint], settings.shape().dimension)};
}

}  // namespace hdlab
