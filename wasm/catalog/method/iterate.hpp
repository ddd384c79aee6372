#pragma once

#include <map>
#include <string>

#include "math/function.hpp"

namespace hdlab {

// What a method with inner iterations works on: the points x of a block of runs, and its only way to ask
// about f. f and ∇f are computed together, once for each x.
class Iterate {
 public:
  Iterate(Shape shape, Function& objective, Block start)
      : shape_(shape),
        objective_(objective),
        x_(std::move(start)),
        gradient_(shape.block()),
        value_(shape.lanes()),
        live_(shape.lanes(1)),
        trialGradients_(shape.lanes()) {}

  const Block& x() const { return x_; }

  // x, for writing.
  Block& move() {
    evaluated_ = false;
    return x_;
  }

  // The exact f(x).
  const Lanes& value() {
    evaluate();
    return value_;
  }

  // The gradient at the last point that was evaluated or accepted.
  const Block& lastGradient() const { return gradient_; }

  // ∇f(x). Only the start has not been counted as a trial.
  const Block& acceptedGradient() {
    evaluate();
    sharedGradients_ = 1;
    return gradient_;
  }

  // Moves to a trial point without evaluating it again.
  void accept(const Block& at, const Block& gradient, const Lanes& value) {
    x_ = at;
    gradient_ = gradient;
    value_ = value;
    evaluated_ = true;
  }

  // For inner iterations: the exact ∇f and f at a trial point, counted for the lanes where `counted` is 1.
  void trial(const Block& at, Block& gradient, Lanes* value, const Lanes& counted) {
    objective_.evaluate(at, gradient, value);
    trialGradients_ += counted;
  }

  double gradientCount(int lane) const {
    return static_cast<double>(sharedGradients_) + trialGradients_[lane];
  }

  // 1 for a run that goes on, 0 for one that has ended. An ended lane holds NaN; inner iterations skip it.
  const Lanes& live() const { return live_; }
  void retire(int lane) { shape_.set(live_, lane, 0); }

  // Ends a lane as `failed` after this step.
  void fail(int lane, std::string reason) { failures.emplace(lane, std::move(reason)); }
  std::map<int, std::string> failures;

 private:
  void evaluate() {
    if (!evaluated_) objective_.evaluate(x_, gradient_, &value_);
    evaluated_ = true;
  }

  Shape shape_;
  Function& objective_;
  Block x_;
  Block gradient_;
  Lanes value_;
  Lanes live_;
  bool evaluated_ = false;
  int sharedGradients_ = 0;
  Lanes trialGradients_;
};

}  // namespace hdlab
