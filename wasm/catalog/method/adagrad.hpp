#pragma once

#include "catalog/method/method.hpp"

namespace hdlab::method {

// s⁺ = s + g²;  x⁺ = x - εg/(√s⁺ + η)
class Adagrad final : public Method {
 public:
  explicit Adagrad(const MethodSource& source)
      : Method(source), offset_(source.settings.lanes("offset")), s_(shape.block()) {}

  std::vector<Block*> state() override { return {&s_}; }

  void explain(Worksheet& sheet) const override {
    sheet.number("offset", offset_);
    sheet.vector("s", s_);
    sheet.line(R"(s^+ = <s> + <g>^2 = <s+>)");
    sheet.line(R"(x^+ = <x> - \frac{<eps> \cdot <g>}{\sqrt{<s+>} + <offset>} = <x+>)");
  }

 private:
  void update(Iterate& iterate) override {
    const Block& g = iterate.gradient();
    const auto rule = [](Pack& x, Pack& s, Pack g, Pack eps, Pack offset) {
      s += g * g;
      x -= eps * g / (squareRoot(s) + offset);
    };
    forEach(shape, rule, updated(iterate.move()), updated(s_), g, shape.spread(epsilon),
            shape.spread(offset_));
  }

  Lanes offset_;
  Block s_;
};

inline constexpr std::array kAdagradParameters{stepSizeAs(kStepSize.help, 0.5, {1e-4, 10, true}),
                                               offsetOf(1e-10), kSchedule};

inline constexpr MethodEntry kAdagrad{
    .kind = {.name = "adagrad",
             .title = "Adagrad",
             .help = "Divides each coordinate's step by the size of all its gradients so far.",
             .tex = R"(s^+ = s + g^2, \quad x^+ = x - \tfrac{\varepsilon g}{\sqrt{s^+} + \eta})",
             .parameters = kAdagradParameters,
             .cost = 1.5},
    .patience = kPatienceWithoutEnergy,
    .make = makeMethod<Adagrad>};

}  // namespace hdlab::method
