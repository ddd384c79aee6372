#pragma once

#include "catalog/method/method.hpp"
#include "math/lane_algebra.hpp"

namespace hdlab::method {

// v⁺ = μv + g;  x⁺ = x - εv⁺, or in Nesterov's form x⁺ = x - ε(g + μv⁺)
class HeavyBall final : public Method {
 public:
  HeavyBall(const MethodSource& source, bool nesterov)
      : Method(source),
        nesterov_(nesterov),
        mu_(source.settings.lanes("momentum")),
        v_(shape.block()),
        algebra_(shape) {}

  std::vector<Block*> state() override { return {&v_}; }

  void storedEnergy(Lanes& energy) override {
    algebra_.dot(v_, v_, energy);
    energy *= epsilon / 2;
  }

  void explain(Worksheet& sheet) const override {
    sheet.number("mu", mu_);
    sheet.vector("v", v_);
    sheet.line(R"(v^+ = <mu> \cdot <v> + <g> = <v+>)");
    sheet.line(nesterov_ ? R"(x^+ = <x> - <eps> \cdot (<g> + <mu> \cdot <v+>) = <x+>)"
                         : R"(x^+ = <x> - <eps> \cdot <v+> = <x+>)");
  }

 private:
  void update(Iterate& iterate) override {
    const Block& g = iterate.gradient();
    const auto rule = [nesterov = nesterov_](Pack& x, Pack& v, Pack g, Pack mu, Pack eps) {
      v = mu * v + g;
      x -= eps * (nesterov ? g + mu * v : v);
    };
    forEach(shape, rule, updated(iterate.move()), updated(v_), g, shape.spread(mu_), shape.spread(epsilon));
  }

  bool nesterov_;
  Lanes mu_;
  Block v_;
  LaneAlgebra algebra_;
};

inline constexpr std::array kHeavyBallParameters{kStepSize, kMomentumShare, kSchedule};

inline constexpr MethodEntry kHeavyBall{
    .kind = {.name = "heavy-ball",
             .title = "Heavy ball",
             .help = "Polyak's momentum, as in PyTorch's SGD.",
             .tex = R"(v^+ = \mu v + \nabla f(x), \quad x^+ = x - \varepsilon v^+)",
             .parameters = kHeavyBallParameters},
    .make = makeMethod<HeavyBall, /*nesterov=*/false>};

inline constexpr MethodEntry kNesterov{
    .kind = {.name = "nesterov",
             .title = "Nesterov",
             .help = "Momentum that looks one step ahead, as in PyTorch's SGD.",
             .tex = R"(v^+ = \mu v + \nabla f(x), \quad x^+ = x - \varepsilon (\nabla f(x) + \mu v^+))",
             .parameters = kHeavyBallParameters},
    .make = makeMethod<HeavyBall, /*nesterov=*/true>};

}  // namespace hdlab::method
