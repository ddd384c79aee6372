#pragma once

#include "catalog/method/searching.hpp"
#include "math/inverse_hessian.hpp"

namespace hdlab::method {

// d = -H∇f(x), with a Wolfe search
class Lbfgs final : public Searching {
 public:
  explicit Lbfgs(const MethodSource& source)
      : Searching(source, Rule::kWolfe, R"(d = -H \nabla f(x) = <d>)"),
        inverseHessian_(shape, source.settings.lanes("history")),
        lastGradient_(shape.block()) {}

 private:
  void chooseDirection(Iterate& /*iterate*/, const Block& gradient) override {
    direction = gradient - lastGradient_;
    inverseHessian_.remember(lastMove, direction);
    lastGradient_ = gradient;
    direction = -gradient;
    inverseHessian_.multiply(direction);
  }

  bool startAfresh(int lane) override {
    const bool hadMemory = !inverseHessian_.isEmpty(lane);
    inverseHessian_.forget(lane);
    return hadMemory;
  }

  InverseHessian inverseHessian_;
  Block lastGradient_;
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
