#pragma once

#include "math/block.hpp"

namespace hdlab::regression {

// min ‖Ap - b‖ by Householder's reflections, a few rows at a time: the memory is d², and the condition number
// is not squared as in the normal equations.
class LeastSquares {
 public:
  static constexpr int kRowsAtOnce = 128;
  // A column depends on earlier ones if less than this share of its length lies outside their span.
  static constexpr double kDependent = 1e-11;

  explicit LeastSquares(int dimension);

  // The row scale · a, with `b` on the right.
  void add(const double* a, double scale, double b);

  // R of A = QR, for the rows so far.
  const Eigen::ArrayXXd& triangle();

  struct Answer {
    Point p;  // 0 for each column that depends on earlier ones
    int rank;
    double explained;  // ‖Ap‖²
  };
  Answer solve();

 private:
  void absorbWaiting();

  int dimension_;
  // Both hold b as one more column, and lie column by column.
  Eigen::ArrayXXd triangle_;
  Eigen::ArrayXXd waiting_;
  int waitingRows_ = 0;
};

}  // namespace hdlab::regression
