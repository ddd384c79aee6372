#pragma once

#include "catalog/method/method.hpp"
#include "math/lane_algebra.hpp"

namespace hdlab::method {

// França, Sulam, Robinson and Vidal, with L(v) = √(1 + c‖v‖²):
// y = x + √μ v/L(√μ v);  w = √μ v - ε∇f(y);  x⁺ = αy + (1 - α)x + w/L(w);  v⁺ = √μ w
class RelativisticDescent final : public Method {
 public:
  explicit RelativisticDescent(const MethodSource& source)
      : Method(source),
        rootMu_(source.settings.lanes("momentum").sqrt()),
        rootLimit_(source.settings.lanes("limit").sqrt()),
        alpha_(source.settings.lanes("alpha")),
        firstBrake_(shape.lanes()),
        secondBrake_(firstBrake_),
        v_(shape.block()),
        w_(v_),
        y_(v_),
        blend_(v_),
        algebra_(shape) {}

  std::vector<Block*> state() override { return {&v_}; }

  void explain(Worksheet& sheet) const override {
    sheet.number("mu", rootMu_[0] * rootMu_[0]);
    sheet.number("alpha", alpha_);
    sheet.number("L1", 1 / firstBrake_[0]);
    sheet.number("L2", 1 / secondBrake_[0]);
    sheet.vector("v", v_);
    sheet.vector("w", w_);
    sheet.vector("y", y_);
    sheet.line(R"(y = <x> + \frac{\sqrt{<mu>} \cdot <v>}{<L1>} = <y>)");
    sheet.line(R"(w = \sqrt{<mu>} \cdot <v> - <eps> \cdot <g> = <w>)");
    sheet.line(R"(x^+ = <alpha> \cdot <y> + (1 - <alpha>) \cdot <x> + \frac{<w>}{<L2>} = <x+>)");
    sheet.line(R"(v^+ = \sqrt{<mu>} \cdot <w> = <v+>)");
  }

 private:
  void update(Iterate& iterate) override {
    w_ = shape.spread(rootMu_) * v_;
    findBrake(firstBrake_);
    algebra_.addScaled(iterate.x(), firstBrake_, w_, y_);
    blend_ = shape.spread(alpha_) * y_ + (1 - shape.spread(alpha_)) * iterate.x();
    iterate.move() = y_;
    w_ -= shape.spread(epsilon) * iterate.gradient();
    findBrake(secondBrake_);
    algebra_.addScaled(blend_, secondBrake_, w_, iterate.move());
    v_ = shape.spread(rootMu_) * w_;
    // With no gradient at y the run ends there, where the loop can tell a domain's edge from an overflow.
    for (int lane = 0; lane < shape.width; ++lane) {
      if (std::isnan(secondBrake_[lane]) && !std::isnan(firstBrake_[lane]))
        shape.lane(iterate.move(), lane) = shape.lane(y_, lane);
    }
  }

  // 1/L(w)
  void findBrake(Lanes& brake) {
    algebra_.length(w_, brake);
    for (int lane = 0; lane < shape.width; lane += 2) {
      const Pack speed = load<Pack>(&rootLimit_[lane]) * load<Pack>(&brake[lane]);
      store(&brake[lane], 1 / (speed > 1e100 ? speed : squareRoot(1 + speed * speed)));
    }
  }

  Lanes rootMu_, rootLimit_, alpha_, firstBrake_, secondBrake_;
  Block v_, w_, y_, blend_;
  LaneAlgebra algebra_;
};

inline constexpr std::array kRelativisticDescentParameters{
    kStepSize, kMomentumShare,
    Parameter{.name = "limit",
              .label = "Limit",
              .symbol = "c",
              .help = "Sets the speed limit: each half of a step moves x by at most 1/√c.",
              .range = from(0),
              .fallback = 0.1,
              .slider = {1e-3, 1e3, true}},
    Parameter{.name = "alpha",
              .label = "Blend",
              .symbol = "α",
              .help = "At 1 the step is symplectic; at 0 it is like Nesterov's.",
              .range = {0, 1},
              .fallback = 1,
              .slider = {0, 1}},
    kSchedule};

inline constexpr MethodEntry kRelativisticDescent{
    .kind =
        {.name = "relativistic-descent",
         .title = "Relativistic descent",
         .help = "Momentum with a speed limit, by França, Sulam, Robinson and Vidal.",
         .tex =
             R"(y = x + \tfrac{\sqrt\mu v}{\sqrt{1 + \mu c \|v\|^2}}, \quad )"
             R"(w = \sqrt\mu v - \varepsilon \nabla f(y), \quad )"
             R"(x^+ = \alpha y + (1 - \alpha) x + \tfrac{w}{\sqrt{1 + c \|w\|^2}}, \quad v^+ = \sqrt\mu w)",
         .parameters = kRelativisticDescentParameters,
         .cost = 3},
    .patience = kPatienceWithoutEnergy,
    .make = makeMethod<RelativisticDescent>};

}  // namespace hdlab::method
