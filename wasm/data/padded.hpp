// Vectors that zeros fill up to a whole number of wide packs.
#pragma once

#include "math/pack.hpp"

namespace hdlab::regression {

inline int padded(int size) { return (size + kWidePackSize - 1) / kWidePackSize * kWidePackSize; }

inline double dot(const double* a, const double* b, int size) {
  WidePack sum{};
  for (int at = 0; at < size; at += kWidePackSize) sum += load<WidePack>(a + at) * load<WidePack>(b + at);
  return ((sum[0] + sum[2]) + (sum[4] + sum[6])) + ((sum[1] + sum[3]) + (sum[5] + sum[7]));
}

inline void subtract(double* from, double factor, const double* a, int size) {
  for (int at = 0; at < size; at += kWidePackSize)
    store(from + at, load<WidePack>(from + at) - factor * load<WidePack>(a + at));
}

}  // namespace hdlab::regression
