// The Newton phase of ImplicitSolver.
#include <cmath>

#include "catalog/method/implicit_solver.hpp"

namespace hdlab::method {
namespace {

// A move of x⁺, relative to its scale, that may be noise in the gradients.
constexpr double kNoise = 1e-12;
constexpr int kMostNoisySteps = 4;
// A search ends when this share of the slope, or of a coordinate's residual, is left.
constexpr double kShareLeft = 0.3;
constexpr int kMostTrials = 60;

}  // namespace

void ImplicitSolver::findNewtonStep() {
  objectiveHessian_.measure(best_.x, best_.gradient, xStep_, [&](const Block& at, Block& out) {
    equations_.iterate->trial(at, out, nullptr, equations_.open);
  });
  kineticHessian_.measure(best_.p, best_.velocity, pStep_, [&](const Block& at, Block& out) {
    equations_.kinetic.evaluate(at, out, nullptr);
  });
  equations_.findScale();
  for (int lane = 0; lane < shape_.width; ++lane) {
    // τ = 1 is Newton's step. Where f is not convex, it may take more to point downhill.
    double tau = 1;
    while (equations_.open[lane] > 0 && !solveLinearized(lane, tau) && tau < 1e100)
      tau *= std::max(3.0, std::sqrt(tau));
  }
}

// (τI + ε²δ ∇²f ∇²k) Δq = -r;  Δu = ε ∇²k Δq. False if the step goes uphill by more than noise explains.
// If the matrix is singular or overflows, it is a step against r.
bool ImplicitSolver::solveLinearized(int lane, double tau) {
  const int size = shape_.dimension;
  const SquareMatrix& objective = objectiveHessian_.of(lane);
  const SquareMatrix& kinetic = kineticHessian_.of(lane);
  const double epsilon = equations_.epsilon[lane];
  const double error = best_.error[lane];
  const auto at = [&](int i) { return i * shape_.width + lane; };
  // Built as its transpose, from rows.
  matrix_.setZero(size, size);
  for (int j = 0; j < size; ++j) {
    units_[j] = 1 / std::max(1.0, kinetic(j, j));
    matrix_(j, j) = tau * units_[j];
    for (int k = 0; k < size; ++k)
      addRow(&matrix_(j, 0), epsilon * equations_.pull[lane] * (kinetic(j, k) * units_[j]), &objective(k, 0),
             size);
    alone_[at(j)] = matrix_(j, j);
    solution_[j] = -best_.residual[at(j)] / error;
  }
  for (int i = 0; i < size; ++i) {
    for (int j = 0; j < i; ++j) std::swap(matrix_(i, j), matrix_(j, i));
  }
  const bool finite = solveInPlace(matrix_, solution_, Pivots::kLargest);
  if (!finite) {
    for (int i = 0; i < size; ++i) solution_[i] = -best_.residual[at(i)] / error;
  }
  velocityChange_ = 0;
  for (int j = 0; j < size; ++j) {
    for (int i = 0; i < size; ++i) velocityChange_[i] += kinetic(j, i) * units_[j] * solution_[j];
  }
  double slope = 0;
  double reach = 0;
  for (int i = 0; i < size; ++i) {
    const double residual = best_.residual[at(i)] / error;
    pStep_[at(i)] = error * solution_[i] * units_[i];
    xStep_[at(i)] = error * (epsilon * velocityChange_[i]);
    alone_[at(i)] =
        std::abs(alone_[at(i)] * solution_[i] + residual) < kShareLeft * std::abs(residual) ? 1 : 0;
    slope += residual * velocityChange_[i];
    reach = std::max(reach, std::abs(xStep_[at(i)]));
  }
  return !finite || slope <= 0 || reach <= 1e-9 * equations_.scale[lane];
}

void ImplicitSolver::tryStep(const Lanes& counted) {
  trial_.p = best_.p + multiples_ * pStep_;
  equations_.placeTrial();
  // Where ∇k is so steep that p⁺ underflows, x⁺ moves without it.
  for (int at = 0; at < shape_.size(); ++at) {
    if (!(std::abs(trial_.p[at]) < ImplicitEquations::kTiny)) continue;
    trial_.p[at] = 0;
    if (best_.p[at] == 0) trial_.x[at] = best_.x[at] + multiples_[at] * xStep_[at];
  }
  equations_.evaluateTrial(counted);
}

// Takes the whole step, and closes the lane, where it hardly moves x⁺.
void ImplicitSolver::closeSettled() {
  algebra_.largest(xStep_, correction_);
  algebra_.largestDifference(trial_.x, best_.x, size_);
  for (int lane = 0; lane < chosen_.size(); ++lane) {
    correction_[lane] = std::max(correction_[lane], size_[lane]) / equations_.scale[lane];
    if (correction_[lane] <= kNoise) ++strikes_[lane];
    const bool settled = correction_[lane] <= (strikes_[lane] >= kMostNoisySteps ? kNoise : kRounding);
    chosen_[lane] = settled && trial_.error[lane] < kInfinity ? equations_.open[lane] : 0;
  }
  equations_.keepTrial(chosen_);
  equations_.open -= chosen_;
}

// Newton overshoots an infinite slope, and each coordinate may have its own. One length for the whole step
// would mend them one at a time, so those that are nearly independent each search their own residual, at
// once.
void ImplicitSolver::searchEachCoordinate() {
  std::fill(brackets_.begin(), brackets_.end(), Bracket{});
  for (int trials = 0; trials < kMostTrials; ++trials) {
    searching_ = 0;
    for (int at = 0; at < shape_.size(); ++at) {
      const int lane = at & (shape_.width - 1);
      if (equations_.open[lane] > 0 && alone_[at] > 0 && narrowCoordinate(at))
        shape_.set(searching_, lane, 1);
    }
    if (!anyLane(searching_)) break;
    tryStep(searching_);
  }
  adoptMultiples();
}

void ImplicitSolver::adoptMultiples() {
  pStep_ *= multiples_;
  xStep_ *= multiples_;
  multiples_ = 1;
}

bool ImplicitSolver::narrowCoordinate(int at) {
  const double left = trial_.residual[at] / best_.residual[at];
  const double move = std::max(std::abs(trial_.x[at] - best_.x[at]), std::abs(xStep_[at]));
  Bracket& bracket = brackets_[at];
  if (std::abs(left) <= kShareLeft || move <= kRounding * equations_.scale[at & (shape_.width - 1)]) {
    alone_[at] = 0;
    return false;
  }
  bracket.narrow(left > 0 && left < kInfinity);
  if (bracket.isClosed(1e-9)) alone_[at] = 0;
  multiples_[at] = bracket.trial;
  return true;
}

// The slopes of Φ at both ends of the chord from the best guess to the trial. Unlike values of Φ, they keep
// their digits near the solution. Moves that are only rounding are left out.
void ImplicitSolver::measureSlopes() {
  for (int at = 0; at < shape_.size(); ++at) {
    const double move = trial_.x[at] - best_.x[at];
    move_[at] = std::abs(move) <= kRounding * equations_.scale[at & (shape_.width - 1)] ? 0 : move;
  }
  algebra_.normalize(move_, size_);
  algebra_.dot(best_.residual, move_, startSlope_);
  algebra_.dot(trial_.residual, move_, endSlope_);
  algebra_.dot(best_.gradient, move_, objectiveSlope_);
}

// Where f is not convex, slopes can miss a hill between the ends. This is a lower bound on the rise of Φ.
bool ImplicitSolver::trialIsUphill(int lane) const {
  const double bend = trial_.value[lane] - best_.value[lane] - objectiveSlope_[lane] * size_[lane];
  return startSlope_[lane] * size_[lane] / equations_.pull[lane] + bend >
         1e-9 * (1 + std::abs(best_.value[lane]));
}

void ImplicitSolver::judgeTrial(int lane, int trials) {
  Bracket& bracket = brackets_[lane];
  const bool usable = trial_.error[lane] < kInfinity && !trialIsUphill(lane);
  const bool still = size_[lane] <= kLeastNormal;
  const double left = usable && startSlope_[lane] < 0 ? endSlope_[lane] / startSlope_[lane] : -kInfinity;
  // After the last trial comes the longest multiple that was still going down.
  const bool last = trials > kMostTrials || (trials > 0 && bracket.trial == bracket.low);
  if (last || std::abs(left) <= kShareLeft || (usable && still && trials == 0)) {
    shape_.set(searching_, lane, 0);
    shape_.set(chosen_, lane, usable ? 1 : 0);
    return;
  }
  bracket.narrow(left > 0 || (usable && still));
  if (bracket.isClosed(1e-9) || trials == kMostTrials) bracket.trial = bracket.low;
  shape_.lane(multiples_, lane) = bracket.trial;
}

void ImplicitSolver::searchAlongStep() {
  std::fill_n(brackets_.begin(), shape_.width, Bracket{});
  searching_ = equations_.open;
  chosen_ = 0;
  for (int trials = 0; anyLane(searching_); ++trials) {
    measureSlopes();
    for (int lane = 0; lane < shape_.width; ++lane) {
      if (searching_[lane] > 0) judgeTrial(lane, trials);
    }
    if (anyLane(searching_)) tryStep(searching_);
  }
  equations_.keepTrial(chosen_);
  adoptMultiples();
}

}  // namespace hdlab::method
