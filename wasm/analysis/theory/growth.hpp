// How a function grows with the distance from its minimum.
#pragma once

#include <array>
#include <cmath>

#include "analysis/theory/bowl.hpp"

namespace hdlab::theory {

inline constexpr std::array kRadii{1e-8, 1e-7, 1e-6, 1e-5, 1e-4, 1e-3, 1e-2, 1e-1, 1e0,
                                   1e1,  1e2,  1e3,  1e4,  1e5,  1e6,  1e7,  1e8};
inline constexpr int kRadiusCount = kRadii.size();
inline constexpr int kUnitRadius = kRadiusCount / 2;

// A value for each radius; NaN where rounding, overflow or the domain hides it.
using Curve = std::array<double, kRadiusCount>;

// The least and the greatest value over directions.
struct Profile {
  Profile();
  // A value that is not finite stays in `greatest`.
  void include(int radius, double value);

  Curve least;
  Curve greatest;
};

struct Growth {
  Profile profile;
  // The usual ones, and the flattest and steepest found near and far.
  std::vector<Point> directions;
  // The lowest point seen at distance 1, and whether it is as low as the centre.
  Sample lowest;
  bool hasFlatDirection = false;
};

Growth measureGrowth(const Bowl& bowl);

// The slope on log axes over a curve's last decade at one end.
struct Exponent {
  double value = kNaN;
  double change = kNaN;  // from the decade before, which is about the error or more
  double radius = kNaN;

  bool isAtMost(double limit) const { return value <= limit + std::min(std::abs(change), 0.1) + 0.005; }
};

enum End : std::int8_t { kNear = -1, kFar = 1 };

Exponent exponentOf(const Curve& curve, End end);

}  // namespace hdlab::theory
