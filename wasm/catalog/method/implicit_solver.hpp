#pragma once

#include "catalog/method/implicit_equations.hpp"
#include "math/bracket.hpp"
#include "math/difference_hessian.hpp"

namespace hdlab::method {

// Solves the implicit step. A secant iteration, which needs no matrix, settles most small steps. Newton's
// method takes the rest, with searches that make it safe where ∇f or ∇k has infinite slope.
class ImplicitSolver {
 public:
  explicit ImplicitSolver(ImplicitEquations& equations);

  // Leaves the solution in `equations.best`, and fails the lanes that have none.
  void solve();

 private:
  // A move of x⁺, relative to its scale, that is only rounding.
  static constexpr double kRounding = 0x1p-49;

  void iterateBySecants();
  std::string whyUnsolved(int lane);

  void findNewtonStep();
  bool solveLinearized(int lane, double tau);
  void tryStep(const Lanes& counted);
  void closeSettled();
  void searchEachCoordinate();
  bool narrowCoordinate(int at);
  void searchAlongStep();
  void judgeTrial(int lane, int trials);
  void measureSlopes();
  bool trialIsUphill(int lane) const;
  void adoptMultiples();

  ImplicitEquations& equations_;
  Shape shape_;
  LaneAlgebra& algebra_;
  ImplicitEquations::Guess &best_, &trial_;
  DifferenceHessian objectiveHessian_, kineticHessian_;
  SquareMatrix matrix_;
  Point solution_, velocityChange_;
  Point units_;  // of Δq in the linear system, so that two steep slopes do not overflow together

  Block pStep_, xStep_;  // the Newton step, and the move of x that it predicts
  Block multiples_;      // of the step, in each coordinate
  Block alone_;          // 1 for a coordinate that the others hardly affect, while it is searched
  Block move_, change_;
  Lanes searching_, chosen_, strikes_, factor_, size_, startSlope_, endSlope_, objectiveSlope_;
  Lanes correction_;  // how far the last Newton step moves x⁺, relative to its scale
  std::vector<Bracket> brackets_;
};

}  // namespace hdlab::method
