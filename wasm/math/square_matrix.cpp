#include "math/square_matrix.hpp"

#include <cmath>

namespace hdlab {

void addRow(double* out, double factor, const double* row, int size) {
  if (factor == 0) return;
  int at = 0;
  for (; at + 1 < size; at += 2) store(out + at, load<Pack>(out + at) + factor * load<Pack>(row + at));
  if (at < size) out[at] += factor * row[at];
}

bool solveInPlace(SquareMatrix& matrix, Point& vector, Pivots pivots) {
  const int size = static_cast<int>(vector.size());
  for (int k = 0; k < size; ++k) {
    if (pivots == Pivots::kLargest) {
      int best = k;
      for (int i = k + 1; i < size; ++i) best = std::abs(matrix(i, k)) > std::abs(matrix(best, k)) ? i : best;
      if (best != k) std::swap_ranges(&matrix(k, k), &matrix(k, 0) + size, &matrix(best, k));
      std::swap(vector[k], vector[best]);
    } else if (!(matrix(k, k) > 0)) {
      return false;
    }
    for (int i = k + 1; i < size; ++i) {
      if (matrix(i, k) == 0) continue;
      const double factor = -matrix(i, k) / matrix(k, k);
      addRow(&matrix(i, k + 1), factor, &matrix(k, k + 1), size - k - 1);
      vector[i] += factor * vector[k];
    }
  }
  for (int k = size - 1; k >= 0; --k) {
    for (int j = k + 1; j < size; ++j) vector[k] -= matrix(k, j) * vector[j];
    vector[k] /= matrix(k, k);
    if (!std::isfinite(vector[k]) || !std::isfinite(matrix(k, k))) return false;
  }
  return true;
}

}  // namespace hdlab
