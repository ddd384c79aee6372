#pragma once

#include "catalog/method/iterate.hpp"
#include "math/lane_algebra.hpp"

namespace hdlab::method {

// The implicit step as one equation in p⁺. A guess q gives u = x + ε∇k(q) and the residual
// r = q - δp + εδ∇f(u). That is the gradient in u of Φ = εk*((u - x)/ε) + εδf(u) - δ⟨p, u⟩, which is convex
// if f is, so a solver can go downhill on Φ without ever needing k*.
class ImplicitEquations {
 public:
  struct Guess {
    Block p, velocity, x, gradient, residual;
    Lanes value;
    Lanes error;  // max |rᵢ|; +∞ outside the domain
  };

  // Below this, differences of p underflow.
  static constexpr double kTiny = 1e-290;

  ImplicitEquations(Shape blockShape, Function& energy);

  // Starts a step with the guess q = 0, for which u = x.
  void pose(Iterate& from, const Block& p, const Lanes& stepSize, const Lanes& gamma);

  // From trial.p, finds trial.velocity and trial.x; from those, the rest.
  void placeTrial();
  void evaluateTrial(const Lanes& counted);
  void keepTrial(const Lanes& mask);

  // Closes the lanes whose best guess satisfies both equations to rounding.
  void closeSolved();
  // max(‖x‖, ‖x⁺‖) of the best guess, in the largest coordinate.
  void findScale();

  Shape shape;
  Function& kinetic;
  Iterate* iterate = nullptr;
  LaneAlgebra algebra;
  Lanes epsilon, pull;  // ε, εδ
  Lanes open;           // 1 for a lane that is still being solved
  Lanes scale;
  Guess best, trial;

 private:
  void findResidual(Guess& guess);

  Block carried_;  // δp
  Block corrected_, correctedVelocity_;
  Lanes startSize_, carriedSize_, size_, move_;
};

}  // namespace hdlab::method
