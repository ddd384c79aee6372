#pragma once

#include "catalog/objective/objective.hpp"
#include "schema/settings.hpp"

namespace hdlab::objective {

// For "minimum": "find". Gives a typed objective the local minimum that a search from `from` reaches, with
// each lane's own parameters. Where the search finds none, f* is NaN.
void findMinimum(Objective& objective, const Settings& settings, const Point& from);

}  // namespace hdlab::objective
