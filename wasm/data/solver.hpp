#pragma once

#include <optional>

#include "data/least_squares.hpp"
#include "data/mean_loss.hpp"
#include "data/subspace.hpp"

namespace hdlab::regression {

struct Solution {
  enum Status : std::uint8_t { kAttained, kSeparable, kPartlySeparable, kUnsettled };

  Status status = kAttained;
  double minimum = kNaN;
  double floor = 0;    // rounding hides a smaller gap
  bool unique = true;  // else `x` is one minimizer of many
  Point x;
};

// Finds f* of one lane by Newton's method with an exact line search, until f stops falling.
class Solver {
 public:
  Solver(const std::shared_ptr<Design>& design, const Model& model);

  // Takes one step. The solution, once there is one.
  std::optional<Solution> advance();

 private:
  double valueAt(const Point& x);
  Block products(const Point& x, double last, bool ofMagnitudes = false);
  double curvature(double z, double slope) const;
  LeastSquares::Answer newtonStep(const Block& z);
  double bestLength(const Block& z, const Block& change, const Point& step);
  Solution attained(const Block& z, int rank);

  LossRows rows_;
  LossKind kind_;
  double power_, ridge_;
  std::optional<Subspace> subspace_;  // in which the steps of a wide table are found
  Loss loss_;
  std::unique_ptr<Function> function_;
  Point x_;
  double value_;
  Block slopes_;
  // Where ℓ has little curvature, this share of the secant's ℓ'(z)/z makes up for it.
  double caution_ = 1;
  int steps_ = 0;
  int stalls_ = 0;
};

}  // namespace hdlab::regression
