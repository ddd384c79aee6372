// Eigen's decompositions, for one run's matrix at a time, so that its bits do not depend on its block.
// Matrices lie row by row. A result that does not exist is NaN.
#pragma once

#include "math/block.hpp"

namespace hdlab {

// X with A X = B, for A of `size` rows.
Point solution(const Point& a, const Point& b, int size);

struct Spectrum {
  Point values;   // rising
  Point vectors;  // a row for each value, if they were asked for
};
// NaN unless the matrix is symmetric to rounding.
Spectrum spectrumOf(const Point& symmetric, int size, bool withVectors);

// The greatest first.
Point singularValues(const Point& matrix, int rows);

// UVᵀ over the singular values that are not 0 to rounding.
Point polarFactor(const Point& matrix, int rows);
// The gradient of ⟨weights, polarFactor(matrix)⟩ in the matrix.
Point polarSlope(const Point& matrix, const Point& weights, int rows);

}  // namespace hdlab
