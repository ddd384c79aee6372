#include "analysis/theory/regularity.hpp"

#include <cmath>

namespace hdlab::theory {
namespace {

Witness witnessAt(const Bowl& bowl, const Point& offset, double ratio) {
  return {shortened(along(bowl.centre().x, 1, offset)), {}, ratio};
}

// ‖∇f(x + hv) - ∇f(x)‖/h as h falls by hundreds. ‖∇f(x)‖ is added, to drown rounding where f is straight.
std::vector<Witness> curvaturesTowards(const Bowl& bowl, const Sample& point, const Point& v) {
  std::vector<Witness> sequence;
  for (const double step : {1e-2, 1e-4, 1e-6, 1e-8}) {
    const Sample beside = bowl.at(along(point.x, step, v));
    const double curvature = lengthOf(along(beside.gradient, -1, point.gradient)) / step;
    sequence.push_back(witnessAt(bowl, beside.x, curvature + lengthOf(point.gradient)));
  }
  return sequence;
}

// The gradient changes as much over the last step as over one a hundred times as long.
bool isKink(const std::vector<Witness>& curvatures) {
  return curvatures[3].ratio > 99.5 * curvatures[2].ratio && curvatures[2].ratio > 99 * curvatures[1].ratio;
}

// Each of the last few steps rises about as much as the one before, to a record.
bool keepsRising(const std::vector<Witness>& sequence, int leftOut) {
  std::vector<int> kept;
  for (int at = 0; at < std::ssize(sequence); ++at) {
    if (at != leftOut) kept.push_back(at);
  }
  const int last = static_cast<int>(kept.size()) - 1;
  const auto ratio = [&](int index) { return sequence[kept[index]].ratio; };
  double previousRise = 0;
  for (int at = last - std::clamp(last - 1, 2, 3); at < last; ++at) {
    const double rise = logOf(ratio(at + 1) / ratio(at)) / (kept[at + 1] - kept[at]);
    if (!(ratio(at) > 0 && rise > 0.005 && rise > 0.8 * previousRise)) return false;
    previousRise = rise;
  }
  return std::ranges::none_of(kept, [&](int at) { return sequence[at].ratio > ratio(last); });
}

}  // namespace

Finding checkConvex(const Bowl& bowl, const Growth& growth) {
  const int count = static_cast<int>(growth.directions.size());
  const bool full = bowl.dimension() <= kMostFullySampled;
  // Coordinates of size ½ come first, since they make the most readable witness. Then the radius moves out
  // and in by turns, about half a decade at a time, and changes sides.
  for (int turn = 0; turn < (full ? 4 * kUnitRadius : 5); ++turn) {
    const int halfDecades = (turn % 2 == 0 ? turn : -turn - 1) / 2;
    const double radius =
        (halfDecades % 2 == 0 ? -0.5 : 0.5) * std::sqrt(bowl.dimension()) * expOf(1.15 * halfDecades);
    for (int i = 0; i < count; ++i) {
      const Sample from = bowl.at(scaled(radius, growth.directions[i]));
      for (int j = 0; j < (full ? count : 2); ++j) {
        const Point move = scaled(radius / 3, growth.directions[(i + j) % count]);
        const Sample to = bowl.at(along(from.x, 1, move));
        const double shortfall = from.value + dot(from.gradient, move) - to.value;
        if (!(shortfall > bowl.floor() && std::isfinite(shortfall))) continue;
        if (shortfall < 1e-6 * (std::abs(from.value) + lengthOf(from.gradient) * std::abs(radius))) continue;
        return {Finding::kViolated,
                "not-convex",
                kNaN,
                {witnessAt(bowl, from.x, kNaN), witnessAt(bowl, to.x, shortfall)}};
      }
    }
  }
  return {};
}

Finding checkLeastAtCentre(const Bowl& bowl, const Growth& growth) {
  if (!std::isfinite(bowl.centre().value)) return {Finding::kViolated, "undefined"};
  const Point downhill = scaled(-1, unit(bowl.centre().gradient));
  Sample lowest = growth.lowest;
  for (const double radius : kRadii) {
    Sample trial = bowl.at(scaled(radius, downhill));
    if (trial.value < lowest.value && lowest.value > -bowl.floor()) lowest = std::move(trial);
  }
  const bool lower = lowest.value < -bowl.floor();
  if (!lower && !growth.hasFlatDirection) return {};
  const Sample& point = lower ? lowest : growth.lowest;
  return {Finding::kViolated,
          lower ? "lower-point" : "flat-direction",
          kNaN,
          {witnessAt(bowl, point.x, point.value)}};
}

// Powers and absolute values of coordinates are singular on axes and diagonals, so those are the places
// tried.
Smoothness checkSmooth(const Bowl& bowl) {
  const std::vector<Point> directions = sampleDirections(bowl.dimension());
  const Point& across = directions.back();
  Smoothness smoothness;
  for (std::size_t i = 0; i <= directions.size(); ++i) {
    const bool atCentre = i == directions.size();
    const Sample point = bowl.at(atCentre ? scaled(0, across) : directions[i]);
    const std::vector<Witness> curvatures = curvaturesTowards(bowl, point, across);
    if (isKink(curvatures)) smoothness.once = {Finding::kViolated, "kink", kNaN, curvatures};
    if (!atCentre && growsWithoutBound(curvatures))
      smoothness.twice = {Finding::kViolated, "infinite-curvature", kNaN, curvatures};
  }
  return smoothness;
}

// One level set can cut across a narrow valley and stand out, so a long sequence may pass without one sample.
bool growsWithoutBound(const std::vector<Witness>& sequence) {
  const int last = static_cast<int>(sequence.size()) - 1;
  if (last < 2) return false;
  if (keepsRising(sequence, -1)) return true;
  for (int at = last - 1; last >= 4 && at >= last - 3; --at) {
    const bool standsOut =
        sequence[at].ratio > std::sqrt(sequence[at - 1].ratio) * std::sqrt(sequence[at + 1].ratio);
    if (standsOut && keepsRising(sequence, at)) return true;
  }
  return false;
}

}  // namespace hdlab::theory
