#pragma once

#include "catalog/method/searching.hpp"
#include "math/difference_hessian.hpp"

namespace hdlab::method {

// d = -(∇²f(x) + τI)⁻¹∇f(x), with τ = 0 if that leaves the matrix positive definite; Armijo backtracking
class Newton final : public Searching {
 public:
  explicit Newton(const MethodSource& source)
      : Searching(source, Rule::kArmijo, R"(d = -(\nabla^2 f(x) + \tau I)^{-1} \nabla f(x) = <d>)"),
        hessian_(shape, {}),
        matrix_(shape.dimension, shape.dimension),
        solution_(shape.dimension),
        reach_(shape.lanes()) {
    lastMove = kInfinity;
  }

 private:
  void chooseDirection(Iterate& iterate, const Block& gradient) override {
    hessian_.measure(iterate.x(), gradient, lastMove,
                     [&](const Block& at, Block& out) { iterate.trial(at, out, nullptr, active); });
    algebra.largest(lastMove, reach_);
    direction = -gradient;
    for (int lane = 0; lane < shape.width; ++lane) {
      if (active[lane] > 0) solve(lane);
    }
  }

  // A short move makes the differences short, and perhaps too noisy. Try once more with full ones.
  bool startAfresh(int lane) override {
    shape.lane(lastMove, lane) = kInfinity;
    return reach_[lane] < kInfinity;
  }

  // τ rises tenfold from 1e-8 of the largest entry. With no curvature to go by, d stays -∇f(x).
  void solve(int lane) {
    const SquareMatrix& hessian = hessian_.of(lane);
    double largest = 0;
    for (int at = 0; at < hessian.size(); ++at) largest = std::max(largest, std::abs(hessian(at)));
    double tau = 0;
    for (int tries = 0; tries < 14 && largest > 0; ++tries, tau = std::max(10 * tau, 1e-8)) {
      for (int i = 0; i < shape.dimension; ++i) {
        for (int j = 0; j <= i; ++j) matrix_(i, j) = matrix_(j, i) = (hessian(i, j) + hessian(j, i)) / 2;
        matrix_(i, i) += tau * largest;
      }
      solution_ = shape.lane(direction, lane);
      if (!solveInPlace(matrix_, solution_, Pivots::kPositiveDiagonal) || !solution_.allFinite()) continue;
      shape.lane(direction, lane) = solution_;
      return;
    }
  }

  DifferenceHessian hessian_;
  SquareMatrix matrix_;
  Point solution_;
  Lanes reach_;
};

inline constexpr std::array kNewtonParameters{kFirstTrial, kSchedule};

inline constexpr MethodEntry kNewton{
    .kind = {.name = "newton",
             .title = "Newton",
             .help = "Steps to the minimum of a quadratic model. Its Hessian costs d gradients.",
             .tex = R"(x^+ = x - t (\nabla^2 f(x) + \tau I)^{-1} \nabla f(x))",
             .parameters = kNewtonParameters,
             .cost = 15},
    .noisy = NoisyGradients::kNone,
    .make = makeMethod<Newton>,
    .check = refuseOwnNoiseAndLargeMatrices,
    .costPerDimension = 4,
    .naturalStepSize = kFirstTrial.initial};

}  // namespace hdlab::method
