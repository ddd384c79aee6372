#include "catalog/method/implicit_equations.hpp"

#include <cmath>

namespace hdlab::method {

ImplicitEquations::ImplicitEquations(Shape blockShape, Function& energy)
    : shape(blockShape), kinetic(energy), algebra(shape) {
  for (Lanes* lanes : {&scale, &best.value, &best.error, &startSize_, &carriedSize_, &size_, &move_})
    *lanes = shape.lanes();
  for (Block* block : {&best.p, &best.velocity, &best.x, &best.gradient, &best.residual, &correctedVelocity_})
    *block = shape.block();
  trial = best;
}

void ImplicitEquations::pose(Iterate& from, const Block& p, const Lanes& stepSize, const Lanes& gamma) {
  iterate = &from;
  open = from.live();
  epsilon = stepSize;
  pull = 1 / (1 + gamma * epsilon);
  carried_ = shape.spread(pull) * p;
  pull *= epsilon;
  best.p = 0;
  best.velocity = 0;
  best.x = from.x();
  best.gradient = from.acceptedGradient();
  best.value = from.value();
  findResidual(best);
  algebra.largest(best.x, startSize_);
  algebra.largest(carried_, carriedSize_);
}

void ImplicitEquations::placeTrial() {
  kinetic.evaluate(trial.p, trial.velocity, nullptr);
  algebra.addScaled(iterate->x(), epsilon, trial.velocity, trial.x);
}

void ImplicitEquations::evaluateTrial(const Lanes& counted) {
  iterate->trial(trial.x, trial.gradient, &trial.value, counted);
  findResidual(trial);
}

void ImplicitEquations::findResidual(Guess& guess) {
  guess.residual = guess.p - (carried_ - shape.spread(pull) * guess.gradient);
  algebra.largest(guess.residual, guess.error);
  for (int lane = 0; lane < shape.width; ++lane) {
    if (!std::isfinite(guess.value[lane])) shape.set(guess.error, lane, kInfinity);
  }
}

void ImplicitEquations::keepTrial(const Lanes& mask) {
  if (!anyLane(mask)) return;
  for (const auto part : {&Guess::p, &Guess::velocity, &Guess::x, &Guess::gradient, &Guess::residual,
                          &Guess::value, &Guess::error})
    LaneAlgebra::copyWhere(mask, trial.*part, best.*part);
}

void ImplicitEquations::findScale() {
  algebra.largest(best.x, scale);
  for (int lane = 0; lane < scale.size(); ++lane)
    scale[lane] = std::max({scale[lane], startSize_[lane], 1e10 * kTiny});
}

// A small residual is not enough: where ∇k is steep, it can still stand for a long way in x.
void ImplicitEquations::closeSolved() {
  algebra.largest(best.p, size_);
  const auto isSmall = [&](int lane) {
    return open[lane] > 0 && best.error[lane] <= 0x1p-49 * (size_[lane] + carriedSize_[lane]) + kTiny;
  };
  bool any = false;
  for (int lane = 0; lane < shape.width; ++lane) any = any || isSmall(lane);
  if (!any) return;
  corrected_ = best.p - best.residual;
  kinetic.evaluate(corrected_, correctedVelocity_, nullptr);
  algebra.largestDifference(correctedVelocity_, best.velocity, move_);
  findScale();
  for (int lane = 0; lane < shape.width; ++lane) {
    const bool underflows = best.error[lane] <= kTiny;
    if (isSmall(lane) && (underflows || epsilon[lane] * move_[lane] <= 0x1p-48 * scale[lane]))
      shape.set(open, lane, 0);
  }
}

}  // namespace hdlab::method
