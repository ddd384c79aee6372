#pragma once

#include "catalog/method/hamiltonian.hpp"
#include "math/lane_algebra.hpp"

namespace hdlab::method {

// ẋ = ∇k(p), ṗ = -∇f(x) - γp, over a time ε, by Dormand and Prince's adaptive Runge–Kutta pair of orders 5
// and 4
class Flow final : public Hamiltonian {
 public:
  explicit Flow(const MethodSource& source);

  void explain(Worksheet& sheet) const override {
    nameValues(sheet);
    sheet.line(R"(x^+ = <x> + \int_0^{<eps>} \nabla k(p) \, dt = <x+>)");
    sheet.line(R"(p^+ = <p> - \int_0^{<eps>} (\nabla f(x) + <gamma> \, p) \, dt = <p+>)");
  }

 private:
  static constexpr int kStages = 7;

  // x or p during a substep.
  struct Part {
    Block start, end, error;
    std::array<Block, kStages> rates;
    Lanes errorSize, size, endSize, rateSize;
  };

  void update(Iterate& iterate) override;
  void findRates(int stage, const Block& momentum, const Block& gradient);
  void combine(Part& part, std::span<const double> weights, Block& out);
  void trySubstep(Iterate& iterate);
  void judgeSubstep(int lane);
  double errorOverTolerance(int lane) const;

  LaneAlgebra algebra_;
  Part x_, p_;
  Block gradient_, endGradient_;
  Lanes value_, endValue_, move_, gradientChange_;
  Lanes running_, accepted_, elapsed_, wanted_, substep_;
  Lanes caution_;  // substeps left at the tighter tolerance
};

inline constexpr std::array kFlowParameters{
    stepSizeAs("The time between reported points. It does not change the path.", 0.1, {1e-3, 10, true},
               /*tuned=*/false),
    kDamping, kKinetic};

inline constexpr MethodEntry kFlow{
    .kind = {.name = "flow",
             .title = "Flow",
             .help = "The continuous motion that the Hamiltonian methods follow in steps.",
             .tex = R"(\dot x = \nabla k(p), \quad \dot p = -\nabla f(x) - \gamma p)",
             .parameters = kFlowParameters,
             .cost = 450},
    .noisy = NoisyGradients::kNone,
    .make = makeMethod<Flow>,
    .check = refuseOwnNoise,
    .naturalStepSize = kFlowParameters[0].initial,
    .assumptions = "A"};

}  // namespace hdlab::method
