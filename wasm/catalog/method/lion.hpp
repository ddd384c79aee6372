#pragma once

#include "catalog/method/method.hpp"

namespace hdlab::method {

// x⁺ = x - ε sign(β₁m + (1 - β₁)g);  m⁺ = β₂m + (1 - β₂)g
class Lion final : public Method {
 public:
  explicit Lion(const MethodSource& source)
      : Method(source),
        beta1_(source.settings.lanes("beta1")),
        beta2_(source.settings.lanes("beta2")),
        m_(shape.block()),
        sign_(m_) {}

  std::vector<Block*> state() override { return {&m_}; }

  void explain(Worksheet& sheet) const override {
    sheet.number("beta1", beta1_);
    sheet.number("beta2", beta2_);
    sheet.vector("m", m_);
    sheet.line(
        R"(x^+ = <x> - <eps> \cdot \operatorname{sign}(<beta1> \cdot <m> + (1 - <beta1>) \cdot <g>) = <x+>)");
    sheet.line(R"(m^+ = <beta2> \cdot <m> + (1 - <beta2>) \cdot <g> = <m+>)");
  }

 private:
  void update(Iterate& iterate) override {
    const Block& g = iterate.gradient();
    const auto one = splat<Pack>(constant<1.0>);
    const auto rule = [=](Pack& x, Pack& m, Pack& sign, Pack g, Pack beta1, Pack beta2, Pack eps) {
      const Pack blend = beta1 * m + (one - beta1) * g;
      sign = blend > Pack{} ? one : (blend < Pack{} ? -one : blend);
      m = beta2 * m + (one - beta2) * g;
      x -= eps * sign;
    };
    forEach(shape, rule, updated(iterate.move()), updated(m_), written(sign_), g, shape.spread(beta1_),
            shape.spread(beta2_), shape.spread(epsilon));
  }

  Lanes beta1_, beta2_;
  Block m_, sign_;
};

inline constexpr std::array kLionParameters{
    stepSizeAs("How far each coordinate moves in one step.", 0.003, kStepSize.slider),
    keptShare("beta1", "Blend", "β₁",
              "The weight of the moving average, against the current gradient, in the step's direction.",
              0.9),
    keptShare("beta2", "Decay", "β₂", "The decay rate of the moving average of gradients.", 0.99), kSchedule};

inline constexpr MethodEntry kLion{
    .kind = {.name = "lion",
             .title = "Lion",
             .help = "Moves every coordinate by the same amount, so it needs a schedule to settle.",
             .tex = R"(x^+ = x - \varepsilon \operatorname{sign}(\beta_1 m + (1 - \beta_1) g), \quad )"
                    R"(m^+ = \beta_2 m + (1 - \beta_2) g)",
             .parameters = kLionParameters,
             .cost = 1.5},
    .patience = kPatienceWithoutEnergy,
    .make = makeMethod<Lion>};

}  // namespace hdlab::method
