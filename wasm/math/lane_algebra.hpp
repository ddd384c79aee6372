// Vector operations on each lane of a block, for methods with norms or inner iterations.
// A mask is Lanes of 0 and 1.
#pragma once

#include "math/block.hpp"

namespace hdlab {

class LaneAlgebra {
 public:
  explicit LaneAlgebra(Shape shape)
      : shape_(shape), terms_(shape.block()), largest_(shape.lanes()), scaledSum_(shape.lanes()) {}

  void dot(const Block& a, const Block& b, Lanes& out);
  // max |aᵢ|; +∞ if any is NaN.
  void largest(const Block& a, Lanes& out);
  void largestDifference(const Block& a, const Block& b, Lanes& out);
  // ‖a‖₂, safe from overflow and underflow.
  void length(const Block& a, Lanes& out);
  // Divides `a` by its largest magnitude, which goes to `size`, so that its products stay in range.
  void normalize(Block& a, Lanes& size);

  // out = base + factor · direction. `out` may be either.
  void addScaled(const Block& base, const Lanes& factor, const Block& direction, Block& out) const;
  // For blocks and for lanes alike.
  static void copyWhere(const Lanes& mask, const Eigen::ArrayXd& from, Eigen::ArrayXd& to);

 private:
  Shape shape_;
  Block terms_;
  Lanes largest_, scaledSum_;
};

bool anyLane(const Lanes& mask);

}  // namespace hdlab
