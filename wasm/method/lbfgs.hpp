#pragma once

#include "method/searching.hpp"

namespace hdlab::method {

// d = -H∇f(x) by the two-loop recursion over the last moves s and changes of the gradient y; Wolfe search
class Lbfgs final : public Searching {
 public:
  explicit Lbfgs(const MethodSource& source)
      : Searching(source, Rule::kWolfe, R"(d = -H \nabla f(x) = <d>)"),
        history_(source.settings.lanes("history")),
        scale_(shape.lanes()),
        factor_(scale_),
        lastGradient_(shape.block()),
        pairs_(static_cast<int>(history_.maxCoeff()),
               {lastGradient_, lastGradient_, scale_, scale_, scale_}) {}

 private:
  // s and y are scaled to 1, so that their products stay in range. A pair with no weight has no effect.
  struct Pair {
    Block s, y;
    Lanes ratio;   // the size of s over that of y
    Lanes weight;  // 1/⟨s, y⟩
    Lanes alpha;
  };

  Pair& pairOfAge(int age) { return pairs_[(count_ - 1 - age) % pairs_.size()]; }

  void chooseDirection(Iterate& /*iterate*/, const Block& gradient) override {
    remember(gradient);
    const int known = std::min(count_, static_cast<int>(pairs_.size()));
    direction = -gradient;
    for (int age = 0; age < known; ++age) {
      Pair& pair = pairOfAge(age);
      algebra.dot(pair.s, direction, pair.alpha);
      pair.alpha *= pair.weight;
      factor_ = -pair.alpha;
      algebra.addScaled(direction, factor_, pair.y, direction);
    }
    for (int lane = 0; lane < factor_.size(); ++lane) factor_[lane] = scale_[lane] > 0 ? scale_[lane] : 1;
    direction *= shape.spread(factor_);
    for (int age = known - 1; age >= 0; --age) {
      const Pair& pair = pairOfAge(age);
      algebra.dot(pair.y, direction, factor_);
      factor_ = pair.alpha * pair.ratio - factor_ * pair.weight;
      algebra.addScaled(direction, factor_, pair.s, direction);
    }
  }

  void remember(const Block& gradient) {
    ++count_;
    Pair& pair = pairOfAge(0);
    pair.s = lastMove;
    pair.y = gradient - lastGradient_;
    lastGradient_ = gradient;
    algebra.normalize(pair.s, pair.ratio);
    algebra.normalize(pair.y, factor_);
    pair.ratio /= factor_;
    algebra.dot(pair.s, pair.y, pair.weight);
    algebra.dot(pair.y, pair.y, factor_);
    for (int lane = 0; lane < factor_.size(); ++lane) {
      const bool curved = pair.weight[lane] > 1e-14 && pair.ratio[lane] < kInfinity;
      if (curved) scale_[lane] = pair.ratio[lane] * pair.weight[lane] / factor_[lane];
      if (!curved) pair.ratio[lane] = 0;
      pair.weight[lane] = curved ? 1 / pair.weight[lane] : 0;
      // The ring is as long as the longest history in the block.
      const int tooOld = static_cast<int>(history_[lane]);
      if (tooOld < std::min(count_, static_cast<int>(pairs_.size()))) pairOfAge(tooOld).weight[lane] = 0;
    }
  }

  bool startAfresh(int lane) override {
    const bool hadMemory = scale_[lane] > 0;
    shape.set(scale_, lane, 0);
    for (Pair& pair : pairs_) shape.set(pair.weight, lane, 0);
    return hadMemory;
  }

  Lanes history_;
  Lanes scale_;  // ⟨s, y⟩/⟨y, y⟩ of the newest pair, or 0 without one
  Lanes factor_;
  Block lastGradient_;
  std::vector<Pair> pairs_;
  int count_ = 0;
};

inline constexpr std::array kLbfgsParameters{
    kFirstTrial,
    Parameter{.name = "history",
              .label = "History",
              .symbol = "m",
              .help = "How many past steps shape the estimate of the curvature.",
              .type = Type::kWhole,
              .range = {1, 200},
              .fallback = 10,
              .slider = {1, 100, true}},
    kSchedule};

inline constexpr MethodEntry kLbfgs{
    .kind = {.name = "lbfgs",
             .title = "L-BFGS",
             .help = "Learns the curvature from its last few gradients, and searches along each step.",
             .tex = R"(x^+ = x - t H \nabla f(x), \quad H \approx \nabla^2 f(x)^{-1})",
             .parameters = kLbfgsParameters,
             .cost = 18},
    .noisy = NoisyGradients::kNone,
    .make = makeMethod<Lbfgs>,
    .check = refuseOwnNoise,
    .naturalStepSize = kFirstTrial.initial};

}  // namespace hdlab::method
