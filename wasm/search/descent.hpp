#pragma once

#include <functional>

#include "search/sampling.hpp"

namespace hdlab {

using Field = std::function<Sample(const Point&)>;

// A descent that gets this far has run away.
inline constexpr double kFarthest = 1e150;

struct DescentLimits {
  int iterations;
  double firstStep;
  double settled = 0;  // stops once an iteration gains less than this share of the value
};

// L-BFGS with a line search that works at any scale. It steers by slopes, which stay exact where values
// cancel, and shortens a step that meets NaN or overflow.
Sample descend(const Field& field, const Point& start, DescentLimits limits);

}  // namespace hdlab
