#include "catalog/method/hessian_routine.hpp"

#include <cmath>

#include "math/lane_algebra.hpp"

namespace hdlab {
namespace {

constexpr int kMostShrinks = 24;

// No one shift suits every function: a barrier or a flat minimum has a fine scale, and rounding spoils a
// small shift elsewhere. So each run shrinks it for as long as successive differences come closer together.
class Hessian final : public formula::Routine {
 public:
  Hessian(Function& function, Shape shape)
      : function_(function),
        shape_(shape),
        algebra_(shape),
        point_(shape.block()),
        ahead_(point_),
        row_(point_),
        last_(point_),
        best_(point_) {}

  void run(const formula::Instruction& instruction) override {
    const auto [width, dimension] = shape_;
    formula::copyNumbers(instruction.in[0].data, point_.data(), shape_.size());
    const Lanes active = Eigen::Map<const Lanes>(instruction.in[2].data, shape_.storedLanes());
    double* out = instruction.out;
    for (int i = 0; i < dimension; ++i) {
      findRow(i, active);
      formula::copyNumbers(best_.data(), out + i * shape_.size(), shape_.size());
      for (int j = 0; j < i; ++j) {
        double* below = out + (i * dimension + j) * width;
        double* above = out + (j * dimension + i) * width;
        for (int lane = 0; lane < width; ++lane) below[lane] = above[lane] = (below[lane] + above[lane]) / 2;
      }
    }
  }

 private:
  void findRow(int coordinate, Lanes going) {
    auto own = point_.segment(Eigen::Index{coordinate} * shape_.width, shape_.width);
    const Block centre = own;
    Lanes shift = shape_.lanes();
    for (int lane = 0; lane < shape_.width; ++lane)
      shape_.set(shift, lane,
                 std::ldexp(0x1p-15, std::ilogb(std::fmax(std::fmin(std::abs(centre[lane]), 1e300), 1))));
    Lanes leastChange = shape_.lanes(kInfinity);
    Lanes change = leastChange;
    Lanes size = change;
    Lanes takes = change;
    Lanes slope = change;
    for (int shrinks = 0; shrinks <= kMostShrinks && anyLane(going); ++shrinks, shift /= 16) {
      last_.swap(row_);
      own = centre + shift.head(shape_.width);
      function_.evaluate(point_, ahead_, nullptr);
      own = centre - shift.head(shape_.width);
      function_.evaluate(point_, row_, nullptr);
      row_ = (ahead_ - row_) / shape_.spread(shift) / 2;
      if (shrinks == 0) {
        best_ = row_;
        continue;
      }
      algebra_.largestDifference(row_, last_, change);
      algebra_.largest(row_, size);
      algebra_.largest(ahead_, slope);
      for (int lane = 0; lane < shape_.width; ++lane) {
        const bool improves =
            going[lane] != 0 && (change[lane] < leastChange[lane] || leastChange[lane] == kInfinity);
        const bool isResolved = shift[lane] > 0x1p-44 * std::abs(centre[lane]);
        shape_.set(takes, lane, improves ? 1 : 0);
        shape_.set(going, lane,
                   improves && isResolved && (change[lane] > 1e-7 * size[lane] || change[lane] == kInfinity)
                       ? 1
                       : 0);
        // While the shift spans a sharp bend, the differences grow before they settle.
        const bool spansBend = change[lane] > size[lane] / 2 && size[lane] * shift[lane] > 1e-6 * slope[lane];
        if (improves) leastChange[lane] = spansBend ? kInfinity : change[lane];
      }
      // Extrapolation takes out the error in h².
      last_ += (row_ - last_) * (256.0 / 255);
      LaneAlgebra::copyWhere(takes, last_, best_);
    }
    own = centre;
  }

  Function& function_;
  Shape shape_;
  LaneAlgebra algebra_;
  Block point_, ahead_, row_, last_, best_;
};

}  // namespace

std::unique_ptr<formula::Routine> hessianRoutine(Function& function, Shape shape) {
  return std::make_unique<Hessian>(function, shape);
}

}  // namespace hdlab
