// The singular value decomposition that a step can afford: one-sided Jacobi rotations on packs. It finds a
// small singular value beside a huge one, which an eigendecomposition of PPᵀ would lose.
#pragma once

#include <vector>

#include "math/block.hpp"

namespace hdlab {

// P = Σᵢ σᵢ uᵢ vᵢᵀ, for matrices of one shape that lie row by row with their entries `step` apart.
class SingularRows {
 public:
  SingularRows(int rows, int columns);

  // The σᵢ, in no order. One that is left over from cancellation is 0. All are NaN unless P is finite.
  const Point& decompose(const double* matrix, int step = 1);
  // Writes Σᵢ weightsᵢ uᵢ vᵢᵀ over the σᵢ that are not 0.
  void compose(const Point& weights, double* matrix, int step = 1);

 private:
  struct Pair {
    double* first;
    double* second;
  };

  double* row(int index) { return &work_[Eigen::Index{index} * stride_]; }
  // How far apart the matrix has the vectors that are rotated, and their entries.
  int across() const { return tall_ ? 1 : length_; }
  int along() const { return tall_ ? count_ : 1; }
  void sweepUntilOrthogonal();
  int measurePairs(int round);
  bool dropIfRounding(int index, double square);

  bool tall_;  // then its columns are rotated in place of its rows
  int count_, length_;
  int head_, stride_;
  // Each row is σᵢvᵢ, scaled, and from `head_` on uᵢ.
  Point work_;
  Point peaks_, columnPeaks_;  // the greatest squared length of each row, and entry of each column
  Point squares_, values_, sum_;
  std::vector<Pair> pairs_;
  Point excess_, overlaps_, cosines_, sines_;  // for each pair of a round
};

}  // namespace hdlab
