// The two matrix products of a regression, on tiles of four rows by one or two lanes. Packs run along a row,
// so a lane's sums have the same order in a block of any width, which Eigen's kernels do not promise.
#pragma once

#include "math/pack.hpp"

namespace hdlab::regression {

inline constexpr int kTileRows = 4;

// Some rows of a design, wherever they lie. `count` is a multiple of kTileRows, and `stride` is even.
struct Rows {
  const double* const* starts;
  int count;
  int stride;
};

// z[row · width + lane] = ⟨row, x of lane⟩ for kLanes lanes, whose vectors lie a stride apart.
template <int kLanes>
void multiply(Rows rows, const double* x, double* z, int width) {
  for (int first = 0; first < rows.count; first += kTileRows, z += kTileRows * width) {
    const double* const* tile = rows.starts + first;
    const double* const starts[kTileRows] = {tile[0], tile[1], tile[2], tile[3]};
    Pack sums[kTileRows][kLanes] = {};
    for (int j = 0; j < rows.stride; j += 2) {
#pragma GCC unroll 4
      for (int row = 0; row < kTileRows; ++row) {
        const auto a = load<Pack>(starts[row] + j);
        sums[row][0] += a * load<Pack>(x + j);
        if constexpr (kLanes == 2) sums[row][1] += a * load<Pack>(x + rows.stride + j);
      }
    }
#pragma GCC unroll 4
    for (int row = 0; row < kTileRows; ++row) {
      const Pack left = sums[row][0];
      const Pack right = sums[row][kLanes - 1];
      const Pack both =
          __builtin_shufflevector(left, right, 0, 2) + __builtin_shufflevector(left, right, 1, 3);
      if constexpr (kLanes == 2) {
        store(z + row * width, both);
      } else {
        z[row * width] = both[0];
      }
    }
  }
}

// The sum of lane += Σ weights[row · width + lane] · row, likewise.
template <int kLanes>
void accumulate(Rows rows, const double* weights, int width, double* sums) {
  for (int first = 0; first < rows.count; first += kTileRows, weights += kTileRows * width) {
    const double* const* tile = rows.starts + first;
    const double* const starts[kTileRows] = {tile[0], tile[1], tile[2], tile[3]};
    Pack w[kLanes][kTileRows];
#pragma GCC unroll 4
    for (int row = 0; row < kTileRows; ++row) {
      w[0][row] = splat<Pack>(weights[row * width]);
      if constexpr (kLanes == 2) w[1][row] = splat<Pack>(weights[row * width + 1]);
    }
    for (int j = 0; j < rows.stride; j += 2) {
      const auto a = load<Pack>(starts[0] + j);
      const auto b = load<Pack>(starts[1] + j);
      const auto c = load<Pack>(starts[2] + j);
      const auto d = load<Pack>(starts[3] + j);
#pragma GCC unroll 2
      for (int lane = 0; lane < kLanes; ++lane) {
        double* sum = sums + lane * rows.stride + j;
        store(sum, load<Pack>(sum) + ((a * w[lane][0] + b * w[lane][1]) + (c * w[lane][2] + d * w[lane][3])));
      }
    }
  }
}

}  // namespace hdlab::regression
