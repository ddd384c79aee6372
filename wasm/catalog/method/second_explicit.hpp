#pragma once

#include <array>

#include "catalog/method/hamiltonian.hpp"

namespace hdlab::method {

// x⁺ = x + ε∇k(p);  p⁺ = (1 - εγ)p - ε∇f(x⁺)
class SecondExplicit final : public Hamiltonian {
 public:
  explicit SecondExplicit(const MethodSource& source) : Hamiltonian(source) { stepSizeChanged(); }

  void explain(Worksheet& sheet) const override {
    nameValues(sheet);
    sheet.line(R"(x^+ = <x> + <eps> \cdot <v> = <x+>)");
    sheet.line(R"(\nabla f(x^+) = <g>)");
    sheet.line(R"(p^+ = (1 - <eps> \cdot <gamma>) \cdot <p> - <eps> \cdot <g> = <p+>)");
  }

 private:
  void stepSizeChanged() override { kept_ = 1 - epsilon * gamma; }

  void update(Iterate& iterate) override {
    drift(iterate);
    forEach(
        shape, [](Pack& p, Pack g, Pack kept, Pack eps) { p = kept * p - eps * g; }, updated(p),
        iterate.gradient(), shape.spread(kept_), shape.spread(epsilon));
  }

  Lanes kept_;
};

inline constexpr std::array kSecondExplicitParameters{kStepSize, kDamping, kKinetic, kSchedule};

inline constexpr MethodEntry kSecondExplicit{
    .kind = {.name = "second-explicit",
             .title = "Second explicit",
             .help = "Hamiltonian descent that updates the position first: the paper's Algorithms 3 and 4.",
             .tex = R"(x^+ = x + \varepsilon \nabla k(p), \quad )"
                    R"(p^+ = (1 - \varepsilon \gamma) p - \varepsilon \nabla f(x^+))",
             .parameters = kSecondExplicitParameters},
    .noisy = NoisyGradients::kObjectiveAndKinetic,
    .make = makeMethod<SecondExplicit>,
    .assumptions = "ABD"};

}  // namespace hdlab::method
