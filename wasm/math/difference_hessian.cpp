#include "math/difference_hessian.hpp"

#include <cmath>

namespace hdlab {

DifferenceHessian::DifferenceHessian(Shape shape)
    : shape_(shape),
      algebra_(shape),
      point_(shape.block()),
      shifted_(point_),
      shiftedGradient_(point_),
      size_(shape.lanes()),
      reach_(size_),
      matrices_(shape.width) {}

// A shift is √(machine epsilon) of its own coordinate, so it works at any scale and does not cross a kink at
// 0. It shrinks with the move, since a flat or sharp minimum away from 0 has a finer scale than x has.
void DifferenceHessian::chooseShifts(const Block& at, const Block& move, double resolution) {
  for (SquareMatrix& matrix : matrices_) matrix.resize(shape_.dimension, shape_.dimension);
  point_ = at;
  algebra_.largest(at, size_);
  algebra_.largest(move, reach_);
  for (int index = 0; index < shape_.size(); ++index) {
    const int lane = index & (shape_.width - 1);
    const double whole = size_[lane] > 0 ? size_[lane] : reach_[lane];
    const double own = std::max(std::abs(at[index]), std::min(std::abs(move[index]), 1e-3 * whole));
    const double size = own > 0 ? own : whole;
    const double shift = std::min(std::max(1e-2 * reach_[lane], 0x1p-46 * size), 0x1p-26 * size);
    shifted_[index] =
        at[index] + std::copysign(std::max({shift, resolution * size_[lane], 1e-300}), at[index]);
  }
}

void DifferenceHessian::swapCoordinate(int coordinate) {
  const int first = coordinate * shape_.width;
  std::swap_ranges(&point_[first], &point_[first] + shape_.width, &shifted_[first]);
}

void DifferenceHessian::recordRow(int coordinate, const Block& gradient) {
  const int width = shape_.width;
  for (int lane = 0; lane < width; ++lane) {
    const double perShift = 1 / (shifted_[coordinate * width + lane] - point_[coordinate * width + lane]);
    double* row = &matrices_[lane](coordinate, 0);
    for (int i = 0; i < shape_.dimension; ++i) {
      const double slope = (shiftedGradient_[i * width + lane] - gradient[i * width + lane]) * perShift;
      row[i] = std::isfinite(slope) ? slope : 0;
    }
  }
}

}  // namespace hdlab
