#pragma once

#include <array>

#include "catalog/method/hamiltonian.hpp"

namespace hdlab::method {

// p⁺ = δ(p - ε∇f(x));  x⁺ = x + ε∇k(p⁺);  δ = 1/(1 + γε)
class FirstExplicit final : public Hamiltonian {
 public:
  explicit FirstExplicit(const MethodSource& source)
      : Hamiltonian(source),
        asPrinted_(source.settings.has("dampGradient") && !source.settings.flag("dampGradient")) {
    stepSizeChanged();
  }

  void explain(Worksheet& sheet) const override {
    nameValues(sheet);
    sheet.line(asPrinted_ ? R"(p^+ = \frac{<p>}{1 + <gamma> \cdot <eps>} - <eps> \cdot <g> = <p+>)"
                          : R"(p^+ = \frac{<p> - <eps> \cdot <g>}{1 + <gamma> \cdot <eps>} = <p+>)");
    sheet.line(R"(\nabla k(p^+) = <v>)");
    sheet.line(R"(x^+ = <x> + <eps> \cdot <v> = <x+>)");
  }

 private:
  void stepSizeChanged() override { delta_ = 1 / (1 + gamma * epsilon); }

  void update(Iterate& iterate) override {
    const Block& g = iterate.gradient();
    const auto rule = [asPrinted = asPrinted_](Pack& p, Pack g, Pack delta, Pack eps) {
      p = asPrinted ? delta * p - eps * g : delta * (p - eps * g);
    };
    forEach(shape, rule, updated(p), g, shape.spread(delta_), shape.spread(epsilon));
    drift(iterate);
  }

  Lanes delta_;
  bool asPrinted_;
};

inline constexpr std::array kFirstExplicitParameters{
    kStepSize, kDamping, kKinetic,
    Parameter{.name = "dampGradient",
              .label = "Damp the gradient too",
              .help = "Turn this off for the rule as the paper prints it: p⁺ = δp − ε∇f(x).",
              .type = Type::kFlag,
              .fallback = 1},
    kSchedule};

inline constexpr MethodEntry kFirstExplicit{
    .kind = {.name = "first-explicit",
             .title = "First explicit",
             .help = "Hamiltonian descent that updates the momentum first: the paper's Algorithms 1 and 2.",
             .tex = R"(p^+ = \tfrac{p - \varepsilon \nabla f(x)}{1 + \gamma \varepsilon}, \quad )"
                    R"(x^+ = x + \varepsilon \nabla k(p^+))",
             .parameters = kFirstExplicitParameters},
    .noisy = NoisyGradients::kObjectiveAndKinetic,
    .make = makeMethod<FirstExplicit>,
    .assumptions = "ABC"};

inline constexpr std::array kMomentumParameters{kStepSize, kDamping, kSchedule};

inline constexpr MethodEntry kMomentum{
    .kind = {.name = "momentum",
             .title = "Momentum",
             .help = "Classical momentum: the first explicit method with a quadratic kinetic energy.",
             .tex = R"(p^+ = \tfrac{p - \varepsilon \nabla f(x)}{1 + \gamma \varepsilon}, \quad )"
                    R"(x^+ = x + \varepsilon p^+)",
             .parameters = kMomentumParameters},
    .make = makeMethod<FirstExplicit>,
    .assumptions = "ABC"};

}  // namespace hdlab::method
