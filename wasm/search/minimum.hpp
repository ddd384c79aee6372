#pragma once

#include <cstdint>

#include "search/sampling.hpp"

namespace hdlab {

struct Minimum {
  enum Status : std::uint8_t { kStated, kEstimated, kUnbounded, kNotAttained, kNotConverged, kUndefined };
  Status status;
  Sample point;  // where none is found, the point at which the search ended

  bool found() const { return status <= kEstimated; }
};

// A local minimum reached from `start`. `f` is for a block of one lane.
Minimum searchMinimum(Function& f, const Point& start);

}  // namespace hdlab
