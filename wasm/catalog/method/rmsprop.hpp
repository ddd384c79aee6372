#pragma once

#include "catalog/method/method.hpp"

namespace hdlab::method {

// s⁺ = ρs + (1 - ρ)g²;  x⁺ = x - εg/(√s⁺ + η)
class Rmsprop final : public Method {
 public:
  explicit Rmsprop(const MethodSource& source)
      : Method(source),
        rho_(source.settings.lanes("decay")),
        offset_(source.settings.lanes("offset")),
        s_(shape.block()) {}

  std::vector<Block*> state() override { return {&s_}; }

  void explain(Worksheet& sheet) const override {
    sheet.number("rho", rho_);
    sheet.number("offset", offset_);
    sheet.vector("s", s_);
    sheet.line(R"(s^+ = <rho> \cdot <s> + (1 - <rho>) \cdot <g>^2 = <s+>)");
    sheet.line(R"(x^+ = <x> - \frac{<eps> \cdot <g>}{\sqrt{<s+>} + <offset>} = <x+>)");
  }

 private:
  void update(Iterate& iterate) override {
    const Block& g = iterate.gradient();
    const auto rule = [one = constant<1.0>](Pack& x, Pack& s, Pack g, Pack rho, Pack eps, Pack offset) {
      s = rho * s + (one - rho) * (g * g);
      x -= eps * g / (squareRoot(s) + offset);
    };
    forEach(shape, rule, updated(iterate.move()), updated(s_), g, shape.spread(rho_), shape.spread(epsilon),
            shape.spread(offset_));
  }

  Lanes rho_, offset_;
  Block s_;
};

inline constexpr std::array kRmspropParameters{
    kStepSize,
    keptShare("decay", "Decay", "ρ", "The decay rate of the moving average of squared gradients.", 0.99),
    offsetOf(1e-8), kSchedule};

inline constexpr MethodEntry kRmsprop{
    .kind = {.name = "rmsprop",
             .title = "RMSprop",
             .help = "Divides each coordinate's step by the size of its recent gradients.",
             .tex =
                 R"(s^+ = \rho s + (1 - \rho) g^2, \quad x^+ = x - \tfrac{\varepsilon g}{\sqrt{s^+} + \eta})",
             .parameters = kRmspropParameters,
             .cost = 1.5},
    .patience = kPatienceWithoutEnergy,
    .make = makeMethod<Rmsprop>};

}  // namespace hdlab::method
