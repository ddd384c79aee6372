#include "catalog/method/implicit_solver.hpp"

#include "catalog/method/kink.hpp"

namespace hdlab::method {
namespace {

constexpr int kMostNewtonSteps = 1000;
constexpr double kLargestLastCorrection = 1e-9;

}  // namespace

ImplicitSolver::ImplicitSolver(ImplicitEquations& equations)
    : equations_(equations),
      shape_(equations.shape),
      algebra_(equations.algebra),
      best_(equations.best),
      trial_(equations.trial),
      objectiveHessian_(shape_, {.central = true, .resolution = kRounding}),
      kineticHessian_(shape_, {.followsMove = false}),
      solution_(shape_.dimension),
      velocityChange_(shape_.dimension),
      units_(shape_.dimension),
      brackets_(shape_.size()) {
  for (Block* block : {&pStep_, &xStep_, &multiples_, &alone_, &move_, &change_}) *block = shape_.block();
  for (Lanes* lanes :
       {&chosen_, &strikes_, &factor_, &size_, &startSlope_, &endSlope_, &objectiveSlope_, &correction_})
    *lanes = shape_.lanes();
}

void ImplicitSolver::solve() {
  iterateBySecants();
  if (!anyLane(equations_.open)) return;
  pStep_ = best_.residual;
  xStep_ = best_.x;
  strikes_ = 0;
  for (int count = 0; count < kMostNewtonSteps && anyLane(equations_.open); ++count) {
    findNewtonStep();
    multiples_ = 1;
    tryStep(equations_.open);
    closeSettled();
    // Every third step is searched whole, in case the coordinates only seem independent.
    if (count % 3 != 2) searchEachCoordinate();
    searchAlongStep();
    equations_.closeSolved();
  }
  for (int lane = 0; lane < shape_.width; ++lane) {
    if (equations_.open[lane] == 0 || correction_[lane] <= kLargestLastCorrection) continue;
    equations_.iterate->fail(lane, whyUnsolved(lane));
  }
}

std::string ImplicitSolver::whyUnsolved(int lane) {
  const std::string unsolvable = "The implicit step cannot be solved, as ";
  const std::string kink =
      describeKink(shape_, lane, *equations_.iterate, best_.x, equations_.kinetic, best_.p);
  if (!kink.empty())
    return unsolvable + kink +
           ". Use an explicit method, or round the kink off, as sqrt(x^2 + 1e-6) does for abs(x).";
  const std::string edge = describeEdge(lane, equations_.kinetic, best_.p - best_.residual);
  if (!edge.empty()) return unsolvable + edge + ".";
  return "The implicit step was not solved in 1,000 Newton iterations. Try a smaller step size.";
}

// q ← q - ωr, with ω = ⟨Δq, Δr⟩/⟨Δr, Δr⟩ from the last two guesses. The first guess is the explicit step. It
// may go on for about as long as Newton's matrices would take.
void ImplicitSolver::iterateBySecants() {
  const int mostTrials = 12 + 2 * shape_.dimension;
  const int mostStrikes = 2 + shape_.dimension / 16;
  searching_ = equations_.open;
  trial_.p = best_.p;
  trial_.residual = best_.residual;
  factor_ = -1;
  strikes_ = 0;
  for (int trials = 0; trials < mostTrials && anyLane(searching_); ++trials) {
    move_ = shape_.spread(factor_) * trial_.residual;
    change_ = trial_.residual;
    trial_.p += move_;
    equations_.placeTrial();
    equations_.evaluateTrial(searching_);
    change_ = trial_.residual - change_;
    algebra_.normalize(change_, size_);
    algebra_.dot(move_, change_, startSlope_);
    algebra_.dot(change_, change_, endSlope_);
    for (int lane = 0; lane < factor_.size(); ++lane) {
      const double omega = startSlope_[lane] / size_[lane] / endSlope_[lane];
      factor_[lane] = omega > 0 ? -std::min(omega, 1.0) : -1;
      chosen_[lane] = trial_.error[lane] < best_.error[lane] ? searching_[lane] : 0;
      strikes_[lane] = trial_.error[lane] < 0.9 * best_.error[lane] ? 0 : strikes_[lane] + 1;
      if (strikes_[lane] >= mostStrikes || trial_.error[lane] == kInfinity) searching_[lane] = 0;
    }
    equations_.keepTrial(chosen_);
    equations_.closeSolved();
    searching_ *= equations_.open;
  }
}

}  // namespace hdlab::method
