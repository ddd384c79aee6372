// What can be said about an objective near its minima.
#pragma once

#include <string>

#include "catalog/objective/objective.hpp"
#include "experiment/experiment.hpp"

namespace hdlab {

// The gap below which values are rounding noise: at least 1e-14 |f*|, and 0 where nothing cancels.
double roundingFloor(const Experiment& experiment);

// That of each lane which has a minimum. `objective` was made with these variations.
Lanes roundingFloors(const Experiment& experiment, std::span<const Variation> variations,
                     const Objective& objective, int width);

// The gap that steps to target are counted to: `targetGap`, raised to the floor unless it is to be exact.
Lanes targetsOf(const Settings& document, const Lanes& floors);
double targetOf(const Experiment& experiment);

// "the minimum at (3, 2)", "the global minimum" or "a local minimum near (0.995, 0)". It is "" where x is
// at no minimum, or at the only one known.
std::string describeMinimumFound(const Experiment& experiment, const Point& x);

}  // namespace hdlab
