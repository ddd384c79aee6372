#pragma once

#include <vector>

#include "math/lane_algebra.hpp"
#include "math/square_matrix.hpp"

namespace hdlab {

// Each lane's Hessian from forward differences of exact gradients: one evaluation for each coordinate.
class DifferenceHessian {
 public:
  // The matrices are allocated on first use.
  explicit DifferenceHessian(Shape shape);

  // `gradientAt(point, out)` evaluates, and `gradient` is its result at `at`. `move` is about how far the
  // point is expected to go. No difference is shorter than `resolution` times the largest coordinate.
  template <class Gradient>
  void measure(const Block& at, const Block& gradient, const Block& move, double resolution,
               Gradient gradientAt) {
    chooseShifts(at, move, resolution);
    for (int coordinate = 0; coordinate < shape_.dimension; ++coordinate) {
      swapCoordinate(coordinate);
      gradientAt(point_, shiftedGradient_);
      swapCoordinate(coordinate);
      recordRow(coordinate, gradient);
    }
  }

  // Row j is the change of the gradient with coordinate j. Entries that are not finite are 0.
  const SquareMatrix& of(int lane) const { return matrices_[lane]; }

 private:
  void chooseShifts(const Block& at, const Block& move, double resolution);
  void swapCoordinate(int coordinate);
  void recordRow(int coordinate, const Block& gradient);

  Shape shape_;
  LaneAlgebra algebra_;
  Block point_, shifted_, shiftedGradient_;
  Lanes size_, reach_;
  std::vector<SquareMatrix> matrices_;
};

}  // namespace hdlab
