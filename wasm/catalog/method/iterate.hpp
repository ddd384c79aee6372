#pragma once

#include <cstdint>
#include <memory>
#include <string>
#include <utility>
#include <vector>

#include "catalog/noise/noise.hpp"
#include "math/draws.hpp"
#include "math/function.hpp"

namespace hdlab {

// What a method works on: the points x of a block of runs, and its only way to ask about f.
// f and ∇f are computed together, once for each x, unless a `sample` of the rows gives the gradient.
class Iterate {
 public:
  Iterate(Shape shape, Function& objective, Block start, std::unique_ptr<Noise> noise,
          std::unique_ptr<Function> sample = nullptr, RowDraws* rows = nullptr)
      : shape_(shape),
        objective_(objective),
        noise_(std::move(noise)),
        sample_(std::move(sample)),
        rows_(rows),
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

  // ∇f(x) with the run's noise. It counts as one evaluation; ask once for each x.
  const Block& gradient() {
    if (sample_) {
      rows_->next();
      sample_->evaluate(x_, gradient_, nullptr);
    } else {
      evaluate();
    }
    ++sharedGradients_;
    if (noise_) noise_->perturb(gradient_);
    return gradient_;
  }

  // What `gradient` last returned, until f is next asked for.
  const Block& lastGradient() const { return gradient_; }

  // For a view of one step: whether `gradient` is inexact, and the noise that it adds, which may be null.
  bool isNoisy() const { return noise_ || sample_; }
  std::unique_ptr<Noise>& noise() { return noise_; }

  // For a method without noise that moves by `accept`: ∇f(x). Only the start has not been counted as a trial.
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
  void retire(int lane) {
    shape_.set(live_, lane, 0);
    shape_.lane(x_, lane) = kNaN;
  }

  // Ends a lane as `failed` after this step.
  void fail(int lane, std::string reason) { failures_.emplace_back(lane, std::move(reason)); }
  std::vector<std::pair<int, std::string>>& failures() { return failures_; }

 private:
  void evaluate() {
    if (!evaluated_) objective_.evaluate(x_, gradient_, &value_);
    evaluated_ = true;
  }

  Shape shape_;
  Function& objective_;
  std::unique_ptr<Noise> noise_;
  std::unique_ptr<Function> sample_;
  RowDraws* rows_;
  Block x_;
  Block gradient_;
  Lanes value_;
  Lanes live_;
  bool evaluated_ = false;
  std::int64_t sharedGradients_ = 0;
  Lanes trialGradients_;
  std::vector<std::pair<int, std::string>> failures_;
};

}  // namespace hdlab
