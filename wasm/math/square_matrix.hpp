// Dense linear algebra for one run. It is all sums of rows, in an order that the values alone fix, and it
// skips zeros, so a banded matrix costs d² and not d³.
#pragma once

#include "math/block.hpp"

namespace hdlab {

using SquareMatrix = Eigen::Array<double, Eigen::Dynamic, Eigen::Dynamic, Eigen::RowMajor>;

// out += factor · row
void addRow(double* out, double factor, const double* row, int size);

enum class Pivots : std::uint8_t { kLargest, kPositiveDiagonal };

// Gaussian elimination: `vector` becomes matrix⁻¹ vector, and `matrix` is used up. False if the result is
// not finite or, with kPositiveDiagonal, if the symmetric matrix is not positive definite.
bool solveInPlace(SquareMatrix& matrix, Point& vector, Pivots pivots);

}  // namespace hdlab
