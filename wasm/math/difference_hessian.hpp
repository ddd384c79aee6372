#pragma once

#include <vector>

#include "math/lane_algebra.hpp"
#include "math/square_matrix.hpp"

namespace hdlab {

// Each lane's Hessian from differences of exact gradients. The matrices are allocated on first use.
class DifferenceHessian {
 public:
  struct Rule {
    // Two evaluations for each coordinate instead of one. Every coordinate then sees a slanting kink alike.
    bool central = false;
    // Shifts shrink with the move, since a flat or sharp minimum away from 0 has a finer scale than x has.
    bool followsMove = true;
    // The least shift, as a share of the largest coordinate.
    double resolution = 0;
  };

  DifferenceHessian(Shape shape, Rule rule);

  // `gradientAt(point, out)` evaluates, and `gradient` is its result at `at`. `move` is about how far the
  // point is expected to go.
  template <class Gradient>
  void measure(const Block& at, const Block& gradient, const Block& move, Gradient gradientAt) {
    chooseShifts(at, move);
    for (int coordinate = 0; coordinate < shape_.dimension; ++coordinate) {
      gradientAt(shifted(at, coordinate, 1), ahead_);
      if (rule_.central) gradientAt(shifted(at, coordinate, -1), behind_);
      shifted(at, coordinate, 0);
      recordRow(coordinate, rule_.central ? behind_ : gradient);
    }
  }

  // Row j is the change of the gradient with coordinate j. Entries that are not finite are 0.
  const SquareMatrix& of(int lane) const { return matrices_[lane]; }

 private:
  void chooseShifts(const Block& at, const Block& move);
  const Block& shifted(const Block& at, int coordinate, double sign);
  void recordRow(int coordinate, const Block& behind);

  Shape shape_;
  Rule rule_;
  LaneAlgebra algebra_;
  Block point_, shifts_, ahead_, behind_;
  Lanes size_, reach_;
  std::vector<SquareMatrix> matrices_;
};

}  // namespace hdlab
