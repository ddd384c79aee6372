#include "analysis/theory/bowl.hpp"

#include <cmath>

namespace hdlab::theory {

Bowl::Bowl(Function& function, const Point& centre)
    : function_(function), centre_(sampleOf(function, centre)) {
  const std::vector<Point> directions = sampleDirections(dimension());
  for (const Point& u : directions) {
    if (dimension() <= kMostFullySampled || &u == &directions.back())
      floor_ = std::max(floor_, floorAlong(u));
  }
  floor_ = std::max(floor_, 1e-10 * std::abs(centre_.value));
}

Sample Bowl::at(const Point& offset) const {
  Sample sample = sampleOf(function_, along(centre_.x, 1, offset));
  sample.x = offset;
  sample.value -= centre_.value;
  return sample;
}

// Walks outwards to where a difference of values agrees with the exact slope, at two radii in a row. Where
// it can, it goes on until the slope also dwarfs the one left at an inexact centre.
double Bowl::floorAlong(const Point& u) const {
  constexpr double kStep = 1e-3;
  const double leftOver = std::abs(dot(centre_.gradient, u));
  double floor = kNaN;
  double agreedValue = kNaN;
  bool clean = true;
  double radius = 1e-25;
  for (int decade = -24; decade <= 2; ++decade) {
    radius *= 10;
    const Sample inner = at(scaled(radius, u));
    const double slope = dot(inner.gradient, u);
    // Exactly flat, or below the range of doubles.
    if (std::abs(slope) + std::abs(inner.value) < 1e-250) continue;
    const Sample outer = at(scaled(radius * (1 + kStep), u));
    const double rise = (slope + dot(outer.gradient, u)) / 2 * radius * kStep;
    const bool agrees = std::abs(outer.value - inner.value - rise) < 1e-3 * std::abs(rise);
    const bool centred = std::abs(slope) > 1e5 * leftOver;
    if (agrees && !std::isnan(agreedValue)) {
      if (centred) return agreedValue;
      if (std::isnan(floor)) floor = agreedValue;
    }
    clean = clean && agrees && centred;
    const double value = clean ? 0 : std::abs(inner.value);
    agreedValue = agrees ? value : kNaN;
  }
  return std::isnan(floor) ? 0 : floor;
}

}  // namespace hdlab::theory
