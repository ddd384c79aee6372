// The two products of a matrix with vectors, on tiles of four rows by one or two vectors. Packs run along a
// row, so a vector's sums have the same order in a block of any width, which Eigen's kernels do not promise.
#pragma once

#include "math/pack.hpp"

namespace hdlab {

inline constexpr int kTileRows = 4;

// Some rows of a matrix, wherever they lie. `count` is a multiple of kTileRows.
struct Rows {
  const double* const* starts;
  int count;
  int length;
  // In a triangular matrix, how many zeros the first of these rows starts with: an even number. Each row has
  // one more.
  int leadingZeros = -1;

  // The column at which the tile from row `first` on begins.
  int beginning(int first) const { return leadingZeros < 0 ? 0 : leadingZeros + first; }

  // How far apart the vectors lie. A zero fills up one of odd length.
  int stride() const { return (length + 1) & ~1; }
};

// Calls use(j, packAt) for each pack of a row, where packAt(row) reads it.
template <class Use>
HDLAB_INLINE void alongRow(int length, Use use, int from = 0) {
  int j = from;
  for (; j + 1 < length; j += 2) use(j, [j](const double* row) { return load<Pack>(row + j); });
  if (j < length) use(j, [j](const double* row) { return Pack{row[j], 0}; });
}

// z[row · width + lane] = ⟨row, x of lane⟩ for kLanes lanes.
template <int kLanes>
[[gnu::flatten]] void multiply(Rows rows, const double* x, double* z, int width) {
  const int stride = rows.stride();
  for (int first = 0; first < rows.count; first += kTileRows, z += kTileRows * width) {
    const double* const* tile = rows.starts + first;
    const double* const starts[kTileRows] = {tile[0], tile[1], tile[2], tile[3]};
    Pack sums[kTileRows][kLanes] = {};
    alongRow(
        rows.length,
        [&](int j, auto packAt) {
#pragma GCC unroll 4
          for (int row = 0; row < kTileRows; ++row) {
            const Pack a = packAt(starts[row]);
            sums[row][0] += a * load<Pack>(x + j);
            if constexpr (kLanes == 2) sums[row][1] += a * load<Pack>(x + stride + j);
          }
        },
        rows.beginning(first));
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
[[gnu::flatten]] void accumulate(Rows rows, const double* weights, int width, double* sums) {
  const int stride = rows.stride();
  for (int first = 0; first < rows.count; first += kTileRows, weights += kTileRows * width) {
    const double* const* tile = rows.starts + first;
    const double* const starts[kTileRows] = {tile[0], tile[1], tile[2], tile[3]};
    Pack w[kLanes][kTileRows];
#pragma GCC unroll 4
    for (int row = 0; row < kTileRows; ++row) {
      w[0][row] = splat<Pack>(weights[row * width]);
      if constexpr (kLanes == 2) w[1][row] = splat<Pack>(weights[row * width + 1]);
    }
    alongRow(
        rows.length,
        [&](int j, auto packAt) {
          const Pack a = packAt(starts[0]);
          const Pack b = packAt(starts[1]);
          const Pack c = packAt(starts[2]);
          const Pack d = packAt(starts[3]);
#pragma GCC unroll 2
          for (int lane = 0; lane < kLanes; ++lane) {
            double* sum = sums + lane * stride + j;
            store(sum,
                  load<Pack>(sum) + ((a * w[lane][0] + b * w[lane][1]) + (c * w[lane][2] + d * w[lane][3])));
          }
        },
        rows.beginning(first));
  }
}

}  // namespace hdlab
