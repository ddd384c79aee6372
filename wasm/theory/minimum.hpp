#pragma once

#include <cstdint>

#include "objective/objective.hpp"
#include "theory/sampling.hpp"

namespace hdlab::theory {

struct Minimum {
  enum Status : std::uint8_t { kStated, kEstimated, kUnbounded, kNotAttained, kNotConverged, kUndefined };
  Status status;
  Sample point;  // where none is found, the point at which the search ended

  bool found() const { return status <= kEstimated; }
};

// The first stated minimizer, or else a local minimum reached from `start`.
Minimum locateMinimum(const Objective& objective, const Point& start);

}  // namespace hdlab::theory
