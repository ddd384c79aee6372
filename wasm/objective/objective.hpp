#pragma once

#include <memory>
#include <span>
#include <vector>

#include "experiment/settings.hpp"
#include "math/function.hpp"

namespace hdlab {

inline constexpr int kMostDimensions = 100'000;

struct Objective {
  std::unique_ptr<Function> function;
  Lanes minimum;                  // f*; NaN where it is not known
  std::vector<Point> minimizers;  // empty where none is known
  Point start;
  // False if f can stay finite when a coordinate does not, so that the loop must check x itself.
  bool exposesOverflow = true;
};

struct Dimensions {
  int least = 1;
  int most = kMostDimensions;
  int multipleOf = 1;
};

struct ObjectiveEntry {
  Kind kind;
  Dimensions dimensions = {};
  Objective (*make)(const Settings&) = nullptr;
  // The kinetic energy that fits it, where one is known.
  std::unique_ptr<Function> (*matched)(const Settings&) = nullptr;
  std::string_view matchedTex = {};
};

std::span<const ObjectiveEntry> objectives();

inline Objective makeObjective(const Settings& settings) {
  return settings.entryIn(objectives()).make(settings);
}

// (odd, even, odd, even, …)
inline Point alternating(int dimension, double odd, double even) {
  return Point::NullaryExpr(dimension, [=](Eigen::Index i) { return i % 2 == 0 ? odd : even; });
}

// An objective with f* = 0 at the origin.
inline Objective withMinimumAtOrigin(Shape shape, std::unique_ptr<Function> function, double oddStart = 1) {
  return {std::move(function),
          shape.lanes(),
          {Point::Zero(shape.dimension)},
          alternating(shape.dimension, oddStart, 1)};
}

inline constexpr Parameter kPowerOfObjective{.name = "power",
                                             .label = "Power",
                                             .symbol = "m",
                                             .help = "Above 2 the minimum is flat; below 2 it is sharp.",
                                             .range = above(1),
                                             .fallback = 4,
                                             .slider = {1.1, 10, true}};

}  // namespace hdlab
