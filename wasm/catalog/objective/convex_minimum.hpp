// The minimum of a problem with "find", and of a convex objective under a penalty. All lanes share it, and
// recent ones are remembered.
#pragma once

#include "catalog/objective/objective.hpp"

namespace hdlab {

bool seeksConvexMinimum(const Settings& settings);

// Gives the objective the least value of f + h, its floor and its place, if the search settles.
void findConvexMinimum(Objective& objective, const Settings& settings);

// Takes one step of that search. The share that is done, which is 1 only at the end.
double advanceConvexMinimum(const Settings& settings);

// Equal keys have equal minima.
std::string convexMinimumKey(const Settings& settings);

// A minimum travels between instances as numbers, which keeps its bits; none if it is not known yet.
std::vector<double> packedConvexMinimum(const Settings& settings);
void rememberConvexMinimum(const Settings& settings, std::span<const double> packed);

}  // namespace hdlab
