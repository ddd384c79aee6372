// What can be said about an objective near its minima.
#pragma once

#include <string>

#include "experiment/experiment.hpp"

namespace hdlab {

// The gap below which values are rounding noise: at least 1e-14 |f*|, and 0 where nothing cancels.
double roundingFloor(const Experiment& experiment);

// "the minimum at (3, 2)", "the global minimum" or "a local minimum near (0.995, 0)". It is "" where x is
// at no minimum, or at the only one known.
std::string describeMinimumFound(const Experiment& experiment, const Point& x);

}  // namespace hdlab
