#include "math/difference_hessian.hpp"

#include <cmath>

namespace hdlab {

DifferenceHessian::DifferenceHessian(Shape shape, Rule rule)
    : shape_(shape), rule_(rule), algebra_(shape), matrices_(shape.width) {
  for (Block* block : {&shifts_, &ahead_, &behind_}) *block = shape.block();
  size_ = reach_ = shape.lanes();
}

// A shift is √(machine epsilon) of its own coordinate, so it works at any scale and does not cross a kink at
// 0. It is a power of two, so adding it is exact, and coordinates of about one size share it.
void DifferenceHessian::chooseShifts(const Block& at, const Block& move) {
  for (SquareMatrix& matrix : matrices_) matrix.resize(shape_.dimension, shape_.dimension);
  point_ = at;
  algebra_.largest(at, size_);
  algebra_.largest(move, reach_);
  for (int index = 0; index < shape_.size(); ++index) {
    const int lane = index & (shape_.width - 1);
    const double whole = size_[lane] > 0 ? size_[lane] : std::min(reach_[lane], 1.0);
    const double own = std::max(std::abs(at[index]), std::min(std::abs(move[index]), 1e-3 * whole));
    const double size = own > 0 ? own : whole;
    const double longest = rule_.followsMove ? std::max(1e-2 * reach_[lane], 0x1p-46 * size) : kInfinity;
    const double shift =
        std::max({std::min(longest, 0x1p-26 * size), rule_.resolution * size_[lane], 1e-300});
    shifts_[index] = bitCast<double>(bitCast<std::uint64_t>(shift) >> 52 << 52);
  }
}

const Block& DifferenceHessian::shifted(const Block& at, int coordinate, double sign) {
  for (int index = coordinate * shape_.width; index < (coordinate + 1) * shape_.width; ++index)
    point_[index] = at[index] + sign * shifts_[index];
  return point_;
}

void DifferenceHessian::recordRow(int coordinate, const Block& behind) {
  const int width = shape_.width;
  for (int lane = 0; lane < width; ++lane) {
    const double perShift = (rule_.central ? 0.5 : 1) / shifts_[coordinate * width + lane];
    double* row = &matrices_[lane](coordinate, 0);
    for (int i = 0; i < shape_.dimension; ++i) {
      const double slope = (ahead_[i * width + lane] - behind[i * width + lane]) * perShift;
      row[i] = std::isfinite(slope) ? slope : 0;
    }
  }
}

}  // namespace hdlab
