#pragma once

#include "catalog/objective/objective.hpp"
#include "search/minimum.hpp"

namespace hdlab::theory {

// The first stated minimizer, or else a local minimum reached from `start`.
inline Minimum locateMinimum(const Objective& objective, const Point& start) {
  Function& f = *objective.function;
  if (objective.minimizers.empty()) return searchMinimum(f, start);
  return {Minimum::kStated, sampleOf(f, objective.minimizers[0])};
}

}  // namespace hdlab::theory
