#include "catalog/method/searching.hpp"

#include <cmath>

namespace hdlab::method {
namespace {

constexpr double kEnoughDecrease = 1e-4;
constexpr double kEnoughFlattening = 0.9;
// Enough halvings to come down from 1e300.
constexpr int kMostTrials = 1200;
constexpr double kRounding = 0x1p-54;

}  // namespace

Searching::Searching(const MethodSource& source, Rule rule, std::string_view directionTex)
    : Method(source),
      algebra(shape),
      active(shape.lanes(1)),
      direction(shape.block()),
      lastMove(direction),
      rule_(rule),
      directionTex_(directionTex),
      brackets_(shape.width) {
  for (Lanes* lanes : {&size_, &slope_, &better_, &taken_, &distance_, &trialValue_, &trialSlope_})
    *lanes = shape.lanes();
  trial_ = trialGradient_ = direction;
}

void Searching::explain(Worksheet& sheet) const {
  sheet.vector("d", direction * size_[0]);
  sheet.number("t", taken_);
  sheet.line(directionTex_);
  sheet.line(R"(\text{searching from } <eps> \text{ gives } t = <t>)");
  sheet.line(R"(x^+ = <x> + <t> \cdot <d> = <x+>)");
}

void Searching::update(Iterate& iterate) {
  active *= iterate.live();
  taken_ = 0;
  if (!anyLane(active)) return;
  next_ = iterate.x();
  nextGradient_ = iterate.acceptedGradient();
  nextValue_ = iterate.value();
  chooseDirection(iterate, nextGradient_);
  algebra.normalize(direction, size_);
  algebra.dot(nextGradient_, direction, slope_);
  search(iterate);
  lastMove = next_ - iterate.x();
  iterate.accept(next_, nextGradient_, nextValue_);
  for (int lane = 0; lane < shape.width; ++lane) {
    if (active[lane] == 0 || taken_[lane] > 0) continue;
    // An estimate of the curvature can overflow where f levels off, and that is no failure.
    if (!shape.lane(nextGradient_, lane).allFinite())
      iterate.fail(lane, "The gradient of f is not finite here, so the line search has no direction.");
    shape.set(active, lane, startAfresh(lane) ? 1 : 0);
  }
}

void Searching::search(Iterate& iterate) {
  searching_ = active;
  for (int lane = 0; lane < shape.width; ++lane) {
    brackets_[lane] = {};
    if (!(slope_[lane] < 0)) shape.set(searching_, lane, 0);
  }
  for (int trials = 0; trials < kMostTrials && anyLane(searching_); ++trials) {
    for (int lane = 0; lane < shape.width; ++lane)
      shape.set(distance_, lane, searching_[lane] * brackets_[lane].trial * epsilon[lane] * size_[lane]);
    algebra.addScaled(iterate.x(), distance_, direction, trial_);
    iterate.trial(trial_, trialGradient_, &trialValue_, searching_);
    algebra.dot(trialGradient_, direction, trialSlope_);
    better_ = 0;
    const Lanes& value = iterate.value();
    for (int lane = 0; lane < shape.width; ++lane) {
      if (searching_[lane] > 0 && !goesOn(lane, value[lane])) shape.set(searching_, lane, 0);
    }
    if (!anyLane(better_)) continue;
    LaneAlgebra::copyWhere(better_, trial_, next_);
    LaneAlgebra::copyWhere(better_, trialGradient_, nextGradient_);
    LaneAlgebra::copyWhere(better_, trialValue_, nextValue_);
  }
  for (int lane = 0; lane < shape.width; ++lane) {
    if (searching_[lane] > 0) iterate.fail(lane, "The line search found no step in 1,200 trials.");
  }
}

// Judges a trial against f(x), which is `value`, and chooses the next.
bool Searching::goesOn(int lane, double value) {
  Bracket& bracket = brackets_[lane];
  const double change = trialValue_[lane] - value;
  const double promised = distance_[lane] * slope_[lane];
  const bool finite = std::isfinite(trialValue_[lane]) && std::isfinite(trialSlope_[lane]);
  const bool fell = finite && change < 0 && change <= kEnoughDecrease * distance_[lane] * slope_[lane];
  const bool hidden = -promised <= kRounding * std::abs(value);
  if (fell) {
    shape.set(better_, lane, 1);
    shape.set(taken_, lane, bracket.trial * epsilon[lane]);
  }
  if (rule_ == Rule::kArmijo) {
    bracket.trial /= 2;
    // A trial with the very value and slope of x is x, to rounding.
    return !fell && !hidden && !(change == 0 && trialSlope_[lane] == slope_[lane]);
  }
  const bool steep = trialSlope_[lane] < kEnoughFlattening * slope_[lane];
  if (fell && !steep) return false;
  bracket.narrow(finite && steep && (fell || hidden || change == 0));
  return !bracket.isClosed(1e-3);
}

}  // namespace hdlab::method
