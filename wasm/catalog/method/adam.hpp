#pragma once

#include "catalog/method/method.hpp"

namespace hdlab::method {

// m⁺ = β₁m + (1 - β₁)g;  s⁺ = β₂s + (1 - β₂)g²;  with c₁ = 1 - β₁ᵗ⁺¹ and c₂ = 1 - β₂ᵗ⁺¹,
// x⁺ = (1 - ελ)x - ε(m⁺/c₁)/(√(s⁺/c₂) + η)
class Adam final : public Method {
 public:
  explicit Adam(const MethodSource& source)
      : Method(source),
        beta1_(source.settings.lanes("beta1")),
        beta2_(source.settings.lanes("beta2")),
        offset_(source.settings.lanes("offset")),
        lambda_(source.settings.lanes("weightDecay")),
        c1_(shape.lanes()),
        c2_(c1_),
        rate_(c1_),
        floor_(c1_),
        m_(shape.block()),
        s_(m_) {
    stepSizeChanged();
  }

  std::vector<Block*> state() override { return {&m_, &s_}; }

  void explain(Worksheet& sheet) const override {
    sheet.number("beta1", beta1_);
    sheet.number("beta2", beta2_);
    sheet.number("offset", offset_);
    sheet.number("lambda", lambda_);
    sheet.number("c1", c1_);
    sheet.number("c2", c2_);
    sheet.vector("m", m_);
    sheet.vector("s", s_);
    sheet.line(R"(m^+ = <beta1> \cdot <m> + (1 - <beta1>) \cdot <g> = <m+>)");
    sheet.line(R"(s^+ = <beta2> \cdot <s> + (1 - <beta2>) \cdot <g>^2 = <s+>)");
    sheet.line(R"(x^+ = (1 - <eps> \cdot <lambda>) \cdot <x> - )"
               R"(\frac{<eps> \cdot <m+> / <c1>}{\sqrt{<s+> / <c2>} + <offset>} = <x+>)");
  }

 private:
  void stepSizeChanged() override { kept_ = 1 - epsilon * lambda_; }

  void update(Iterate& iterate) override {
    const Block& g = iterate.gradient();
    const auto one = splat<Pack>(constant<1.0>);
    // The same averages of a gradient of 1. Unlike the powers of β, they never become subnormal.
    // Neighbouring lanes mostly have one c₂, and then share its root.
    Pack squared{}, root{};
    const auto correct = [&](Pack& c1, Pack& c2, Pack& rate, Pack& floor, Pack beta1, Pack beta2, Pack eps,
                             Pack offset) {
      c1 = beta1 * c1 + (one - beta1);
      c2 = beta2 * c2 + (one - beta2);
      if (anyOf(c2 != squared)) root = squareRoot(squared = c2);
      rate = eps * root / c1;
      floor = offset * root;
    };
    forEach(lanesOf(shape), correct, updated(c1_), updated(c2_), written(rate_), written(floor_), beta1_,
            beta2_, epsilon, offset_);
    const auto rule = [=](Pack& x, Pack& m, Pack& s, Pack g, Pack beta1, Pack beta2, Pack kept, Pack rate,
                          Pack floor) {
      m = beta1 * m + (one - beta1) * g;
      s = beta2 * s + (one - beta2) * (g * g);
      x = kept * x - rate * m / (squareRoot(s) + floor);
    };
    forEach(shape, rule, updated(iterate.move()), updated(m_), updated(s_), g, shape.spread(beta1_),
            shape.spread(beta2_), shape.spread(kept_), shape.spread(rate_), shape.spread(floor_));
  }

  Lanes beta1_, beta2_, offset_, lambda_;
  Lanes c1_, c2_, rate_, floor_, kept_;
  Block m_, s_;
};

inline constexpr std::array kAdamParameters{
    kStepSize,
    keptShare("beta1", "First decay", "β₁", "The decay rate of the moving average of gradients.", 0.9),
    keptShare("beta2", "Second decay", "β₂", "The decay rate of the moving average of squared gradients.",
              0.999),
    offsetOf(1e-8),
    Parameter{.name = "weightDecay",
              .label = "Weight decay",
              .symbol = "λ",
              .help = "Shrinks x towards 0 at each step, separately from the gradient, as in AdamW.",
              .range = from(0),
              .fallback = 0,
              .slider = {1e-4, 1, true}},
    kSchedule};

inline constexpr MethodEntry kAdam{
    .kind = {.name = "adam",
             .title = "Adam",
             .help = "Steps along the mean of recent gradients, divided by their size in each coordinate.",
             .tex = R"(m^+ = \beta_1 m + (1 - \beta_1) g, \quad s^+ = \beta_2 s + (1 - \beta_2) g^2, \quad )"
                    R"(x^+ = (1 - \varepsilon \lambda) x - \tfrac{\varepsilon \hat m}{\sqrt{\hat s} + \eta})",
             .parameters = kAdamParameters,
             .cost = 2},
    .patience = kPatienceWithoutEnergy,
    .make = makeMethod<Adam>};

}  // namespace hdlab::method
