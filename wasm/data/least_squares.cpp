#include "data/least_squares.hpp"

#include <cmath>
#include <utility>

#include "data/padded.hpp"

namespace hdlab::regression {

LeastSquares::LeastSquares(int dimension)
    : dimension_(dimension),
      triangle_(Eigen::ArrayXXd::Zero(padded(dimension), dimension + 1)),
      waiting_(Eigen::ArrayXXd::Zero(kRowsAtOnce, dimension + 1)) {}

void LeastSquares::add(const double* a, double scale, double b) {
  for (int j = 0; j < dimension_; ++j) waiting_(waitingRows_, j) = scale * a[j];
  waiting_(waitingRows_, dimension_) = b;
  if (++waitingRows_ == kRowsAtOnce) absorbWaiting();
}

// Reflection k turns (triangle(k, k), waiting's column k) into (its length, 0).
void LeastSquares::absorbWaiting() {
  const int size = padded(std::exchange(waitingRows_, 0));
  for (int k = 0; k < dimension_; ++k) {
    const double* v = &waiting_(0, k);
    const double below = dot(v, v, size);
    if (below < kLeastNormal) continue;
    const double diagonal = triangle_(k, k);
    const double length = std::copysign(std::sqrt(diagonal * diagonal + below), diagonal);
    const double head = diagonal + length;
    triangle_(k, k) = -length;
    for (int j = k + 1; j <= dimension_; ++j) {
      const double factor = (head * triangle_(k, j) + dot(v, &waiting_(0, j), size)) / (length * head);
      triangle_(k, j) -= factor * head;
      subtract(&waiting_(0, j), factor, v, size);
    }
  }
  waiting_.setZero();
}

const Eigen::ArrayXXd& LeastSquares::triangle() {
  absorbWaiting();
  return triangle_;
}

// Gram-Schmidt on the triangle's columns, passing over the dependent ones.
LeastSquares::Answer LeastSquares::solve() {
  absorbWaiting();
  const int size = padded(dimension_);
  const auto squared = [&](int k) { return dot(&triangle_(0, k), &triangle_(0, k), size); };
  Point least(dimension_);
  for (int k = 0; k < dimension_; ++k) least[k] = kDependent * kDependent * squared(k);

  Answer answer{Point::Zero(dimension_), 0, 0};
  Eigen::ArrayXXd shares = Eigen::ArrayXXd::Zero(dimension_ + 1, dimension_);
  for (int k = 0; k < dimension_; ++k) {
    const double own = squared(k);
    if (!(own > least[k])) continue;
    ++answer.rank;
    for (int j = k + 1; j <= dimension_; ++j) {
      shares(j, k) = dot(&triangle_(0, k), &triangle_(0, j), size) / own;
      subtract(&triangle_(0, j), shares(j, k), &triangle_(0, k), size);
    }
    answer.explained += shares(dimension_, k) * shares(dimension_, k) * own;
  }
  for (int k = dimension_ - 1; k >= 0; --k) {
    answer.p[k] = shares(dimension_, k);
    for (int j = k + 1; j < dimension_; ++j) answer.p[k] -= shares(j, k) * answer.p[j];
  }
  return answer;
}

}  // namespace hdlab::regression
