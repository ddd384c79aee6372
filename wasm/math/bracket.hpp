#pragma once

#include <algorithm>
#include <cmath>

#include "math/pack.hpp"

namespace hdlab {

// Searches for a multiple of a step, starting at 1. It squares outwards, so that it crosses the whole range
// of doubles in a dozen trials, and then bisects.
struct Bracket {
  double low = 0;
  double high = kInfinity;
  double trial = 1;

  void narrow(bool tooShort) {
    (tooShort ? low : high) = trial;
    if (high == kInfinity) {
      trial = std::min(std::max(2.0, low) * low, 1e300);
    } else if (low == 0) {
      trial = std::max(std::min(0.5, high) * high, 1e-300);
    } else {
      trial = high > 4 * low ? std::sqrt(low) * std::sqrt(high) : (low + high) / 2;
    }
  }

  // True once the next trial is within `relative` of an end.
  bool isClosed(double relative) const { return std::min(trial - low, high - trial) <= relative * trial; }
};

}  // namespace hdlab
