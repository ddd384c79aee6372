#pragma once

#include <vector>

#include "math/lane_algebra.hpp"

namespace hdlab {

// The H of L-BFGS for each lane, held as the last few moves s and changes of the gradient y.
class InverseHessian {
 public:
  // `history` is how many pairs each lane keeps.
  InverseHessian(Shape shape, Lanes history);

  // A pair without positive curvature has no effect.
  void remember(const Block& move, const Block& change);
  bool isEmpty(int lane) const { return !(scale_[lane] > 0); }
  void forget(int lane);

  // v ← Hv, by the two-loop recursion. While it is empty, H = I.
  void multiply(Block& v);

 private:
  // s and y are scaled to 1, so that their products stay in range. A pair with no weight has no effect.
  struct Pair {
    Block s, y;
    Lanes ratio;   // the size of s over that of y
    Lanes weight;  // 1/⟨s, y⟩
    Lanes alpha;
  };

  Pair& pairOfAge(int age) { return pairs_[(count_ - 1 - age) % pairs_.size()]; }
  int known() const { return std::min(count_, static_cast<int>(pairs_.size())); }

  Shape shape_;
  LaneAlgebra algebra_;
  Lanes history_;
  Lanes scale_;  // ⟨s, y⟩/⟨y, y⟩ of the newest pair, or 0 without one
  Lanes factor_;
  std::vector<Pair> pairs_;
  int count_ = 0;
};

}  // namespace hdlab
