#include "catalog/method/flow.hpp"

#include <cmath>

#include "catalog/method/kink.hpp"

namespace hdlab::method {
namespace {

// Of one substep.
constexpr double kTolerance = 1e-11;
// Across a kink the estimate of the error can be a thousand times too low. A rejected substep announces one.
constexpr double kToleranceAfterRejection = 1e-14;
constexpr int kCautiousSubsteps = 4;
constexpr int kMostSubsteps = 100'000;

// The last row is also the result, so its rates are the first of the next substep.
constexpr std::array<std::array<double, 6>, 6> kStageWeights{
    {{1.0 / 5},
     {3.0 / 40, 9.0 / 40},
     {44.0 / 45, -56.0 / 15, 32.0 / 9},
     {19372.0 / 6561, -25360.0 / 2187, 64448.0 / 6561, -212.0 / 729},
     {9017.0 / 3168, -355.0 / 33, 46732.0 / 5247, 49.0 / 176, -5103.0 / 18656},
     {35.0 / 384, 0, 500.0 / 1113, 125.0 / 192, -2187.0 / 6784, 11.0 / 84}}};
constexpr std::array<double, 7> kErrorWeights{71.0 / 57600,      0,          -71.0 / 16695, 71.0 / 1920,
                                              -17253.0 / 339200, 22.0 / 525, -1.0 / 40};

}  // namespace

Flow::Flow(const MethodSource& source)
    : Hamiltonian(source), algebra_(shape), endGradient_(shape.block()), wanted_(epsilon) {
  for (Lanes* lanes : {&x_.errorSize, &x_.size, &x_.endSize, &x_.rateSize, &endValue_, &move_,
                       &gradientChange_, &accepted_, &elapsed_, &substep_, &caution_})
    *lanes = shape.lanes();
  x_.rates.fill(endGradient_);
  p_ = x_;
}

void Flow::update(Iterate& iterate) {
  x_.start = iterate.x();
  p_.start = p;
  gradient_ = iterate.acceptedGradient();
  value_ = iterate.value();
  findRates(0, p, gradient_);
  running_ = iterate.live();
  elapsed_ = 0;
  for (int count = 0; count < kMostSubsteps && anyLane(running_); ++count) {
    for (int lane = 0; lane < shape.width; ++lane)
      shape.set(substep_, lane, running_[lane] * std::min(wanted_[lane], epsilon[lane] - elapsed_[lane]));
    trySubstep(iterate);
    accepted_ = 0;
    for (int lane = 0; lane < shape.width; ++lane) {
      if (running_[lane] > 0) judgeSubstep(lane);
    }
    for (Part* part : {&x_, &p_}) {
      LaneAlgebra::copyWhere(accepted_, part->end, part->start);
      LaneAlgebra::copyWhere(accepted_, part->rates.back(), part->rates.front());
    }
    LaneAlgebra::copyWhere(accepted_, endGradient_, gradient_);
    LaneAlgebra::copyWhere(accepted_, endValue_, value_);
  }
  for (int lane = 0; lane < shape.width; ++lane) {
    if (running_[lane] == 0) continue;
    std::string cause = describeKink(shape, lane, iterate, x_.start, *kineticEnergy(), p_.start);
    if (cause.empty()) cause = describeEdge(lane, *kineticEnergy(), p_.start + 1e-6 * p_.rates.front());
    if (cause.empty()) cause = "it is too stiff here, or leaves the domain of f";
    iterate.fail(lane, "The flow needs over 100,000 substeps for one step: " + cause + ".");
  }
  p = p_.start;
  iterate.accept(x_.start, gradient_, value_);
}

void Flow::findRates(int stage, const Block& momentum, const Block& gradient) {
  kineticEnergy()->evaluate(momentum, x_.rates[stage], nullptr);
  p_.rates[stage] = -gradient - shape.spread(gamma) * momentum;
}

// out = Σ weight · rate
void Flow::combine(Part& part, std::span<const double> weights, Block& out) {
  out = weights[0] * part.rates[0];
  for (std::size_t stage = 1; stage < weights.size(); ++stage) out += weights[stage] * part.rates[stage];
}

void Flow::trySubstep(Iterate& iterate) {
  for (int stage = 1; stage < kStages; ++stage) {
    for (Part* part : {&x_, &p_}) {
      combine(*part, std::span(kStageWeights[stage - 1]).first(stage), part->end);
      algebra_.addScaled(part->start, substep_, part->end, part->end);
    }
    iterate.trial(x_.end, endGradient_, stage + 1 == kStages ? &endValue_ : nullptr, running_);
    findRates(stage, p_.end, endGradient_);
  }
  for (Part* part : {&x_, &p_}) {
    combine(*part, kErrorWeights, part->error);
    algebra_.largest(part->error, part->errorSize);
    algebra_.largest(part->start, part->size);
    algebra_.largest(part->end, part->endSize);
    algebra_.largest(part->rates.back(), part->rateSize);
  }
  algebra_.largestDifference(x_.end, x_.start, move_);
  algebra_.largestDifference(endGradient_, gradient_, gradientChange_);
}

// x and p each have their own scale: on the quartic, p is about x³.
double Flow::errorOverTolerance(int lane) const {
  const double time = substep_[lane];
  const double tolerance = caution_[lane] > 0 ? kToleranceAfterRejection : kTolerance;
  const auto ratio = [&](const Part& part, double noise) {
    if (part.errorSize[lane] + part.endSize[lane] == kInfinity) return kInfinity;
    // A part that starts from exactly 0 has no size yet, so where it is heading counts too.
    const double heading = 1e-3 * std::min(epsilon[lane], 1.0) * part.rateSize[lane];
    const double size =
        std::max({part.size[lane], part.endSize[lane], std::min(heading, 1e6 * part.endSize[lane])});
    return time * part.errorSize[lane] / (tolerance * size + time * noise + 1e-305);
  };
  // Near a minimum away from 0, rounding x changes ∇f by more than the tolerance of p.
  const double noise = move_[lane] > 0 ? 0x1p-52 * x_.size[lane] / move_[lane] * gradientChange_[lane] : 0;
  return std::isfinite(endValue_[lane]) ? std::max(ratio(x_, 0), ratio(p_, noise)) : kInfinity;
}

void Flow::judgeSubstep(int lane) {
  const bool accepted = errorOverTolerance(lane) <= 1;
  shape.set(caution_, lane, accepted ? caution_[lane] - 1 : kCautiousSubsteps);
  const double error = errorOverTolerance(lane);
  const double time = substep_[lane];
  const bool last = accepted && time >= epsilon[lane] - elapsed_[lane];
  // error^(-3/16) is close to the ideal error^(-1/5), and needs only square roots.
  const double root = std::sqrt(std::sqrt(error < 1e10 ? std::max(error, 1e-10) : 1e10));
  const double next = time * std::clamp(0.85 * std::sqrt(std::sqrt(root)) / root, 0.1, 5.0);
  // A substep that was cut short to land on ε says little about the next.
  shape.set(wanted_, lane, last ? std::max(next, wanted_[lane]) : next);
  if (!accepted) return;
  shape.set(accepted_, lane, 1);
  shape.set(elapsed_, lane, elapsed_[lane] + time);
  if (last) shape.set(running_, lane, 0);
}

}  // namespace hdlab::method
