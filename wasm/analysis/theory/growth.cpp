#include "analysis/theory/growth.hpp"

#include <cmath>
#include <numbers>

#include "search/descent.hpp"

namespace hdlab::theory {
namespace {

// The point of a sphere where sign·f is least, searched from the best of some directions. Its x is a
// direction.
Sample extremeOnSphere(const Bowl& bowl, double radius, double sign, const std::vector<Point>& directions,
                       const Point& previous) {
  const Field onSphere = [&](const Point& v) {
    const Point u = unit(v);
    const Sample sample = bowl.at(scaled(radius, u));
    const Point tangent = along(sample.gradient, -dot(sample.gradient, u), u);
    return Sample{v, sign * sample.value, scaled(sign * radius / lengthOf(v), tangent)};
  };
  Sample best = onSphere(previous);
  for (const Point& u : directions) {
    Sample trial = onSphere(u);
    if (trial.value < best.value) best = std::move(trial);
  }
  best = descend(onSphere, best.x, {searchIterations(bowl.dimension()), 0.1, 1e-9});
  return {unit(best.x), sign * best.value, {}};
}

// Follows the flattest (sign 1) or the steepest (sign -1) direction from radius 1 to one end: a valley
// narrows on the way, and is easily lost without the last one's direction.
Point followExtreme(const Bowl& bowl, double sign, End end, Growth& growth) {
  Point direction = growth.directions.back();
  for (int at = kUnitRadius; at >= 0 && at < kRadiusCount; at += end) {
    const Sample extreme = extremeOnSphere(bowl, kRadii[at], sign, growth.directions, direction);
    if (!std::isfinite(extreme.value)) break;
    growth.profile.include(at, extreme.value);
    if (extreme.value < bowl.floor() && at != kUnitRadius) break;
    direction = extreme.x;
  }
  return direction;
}

}  // namespace

Profile::Profile() {
  least.fill(kInfinity);
  greatest.fill(-kInfinity);
}

void Profile::include(int radius, double value) {
  least[radius] = std::min(least[radius], value);
  if (value > greatest[radius] || std::isnan(value)) greatest[radius] = value;
}

Growth measureGrowth(const Bowl& bowl) {
  Growth growth{.directions = sampleDirections(bowl.dimension())};
  if (bowl.dimension() > 1 && searchIterations(bowl.dimension()) > 2) {
    for (const double sign : {1, -1}) {
      for (const End end : {kNear, kFar}) growth.directions.push_back(followExtreme(bowl, sign, end, growth));
    }
  }
  Profile& profile = growth.profile;
  for (int at = 0; at < kRadiusCount; ++at) {
    for (const Point& u : growth.directions) {
      Sample sample = bowl.at(scaled(kRadii[at], u));
      profile.include(at, sample.value);
      if (at == kUnitRadius && !(sample.value >= growth.lowest.value)) growth.lowest = std::move(sample);
    }
  }
  // What a direction's own rounding could add to 0. A high power is small at 1 too, but is far smaller at
  // 1e-8.
  const double misaimed = std::min(1e-28 * profile.greatest[kUnitRadius], profile.greatest[0]);
  const double rounding = std::max(misaimed, 1e-5 * bowl.floor());
  growth.hasFlatDirection = std::abs(growth.lowest.value) <= rounding && std::isfinite(rounding);
  for (int at = 0; at < kRadiusCount; ++at) {
    const bool finite = std::isfinite(profile.greatest[at]);
    if (!finite || profile.least[at] < bowl.floor()) profile.least[at] = kNaN;
    if (!finite || profile.greatest[at] < bowl.floor()) profile.greatest[at] = kNaN;
  }
  return growth;
}

Exponent exponentOf(const Curve& curve, End end) {
  const double decade = static_cast<double>(end) * std::numbers::ln10;
  for (int at = kUnitRadius + end * kUnitRadius, left = kRadiusCount - 2; left > 0; at -= end, --left) {
    const double last = logOf(curve[at] / curve[at - end]) / decade;
    const double before = logOf(curve[at - end] / curve[at - 2 * end]) / decade;
    if (std::isfinite(last + before)) return {last, last - before, kRadii[at]};
  }
  return {};
}

}  // namespace hdlab::theory
