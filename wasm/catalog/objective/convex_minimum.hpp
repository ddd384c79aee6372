#pragma once

#include "catalog/objective/objective.hpp"

namespace hdlab {

// Gives the objective the least value of f + h and its place, if a search from its start settles. f is taken
// to be convex. All lanes share these settings, and recent results are remembered.
void findConvexMinimum(Objective& objective, const Settings& settings);

}  // namespace hdlab
