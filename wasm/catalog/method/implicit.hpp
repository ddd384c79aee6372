#pragma once

#include "catalog/method/hamiltonian.hpp"
#include "catalog/method/implicit_solver.hpp"

namespace hdlab::method {

// x⁺ = x + ε∇k(p⁺) and p⁺ = δ(p - ε∇f(x⁺)), solved together;  δ = 1/(1 + γε)
class Implicit final : public Hamiltonian {
 public:
  explicit Implicit(const MethodSource& source)
      : Hamiltonian(source), equations_(shape, *kineticEnergy()), solver_(equations_) {}

  void explain(Worksheet& sheet) const override {
    nameValues(sheet);
    sheet.vector("solved", equations_.best.velocity);
    sheet.line(R"(\nabla f(x^+) = <g>, \quad \nabla k(p^+) = <solved>)");
    sheet.line(R"(p^+ = \frac{<p> - <eps> \cdot <g>}{1 + <gamma> \cdot <eps>} = <p+>)");
    sheet.line(R"(x^+ = <x> + <eps> \cdot <solved> = <x+>)");
  }

 private:
  void update(Iterate& iterate) override {
    equations_.pose(iterate, p, epsilon, gamma);
    solver_.solve();
    const ImplicitEquations::Guess& solution = equations_.best;
    p = solution.p;
    iterate.accept(solution.x, solution.gradient, solution.value);
  }

  ImplicitEquations equations_;
  ImplicitSolver solver_;
};

inline constexpr std::array kImplicitParameters{
    stepSizeAs("How far one step goes. On a convex f any value is stable.", 0.1, {1e-3, 100, true}), kDamping,
    kKinetic, kSchedule};

inline constexpr MethodEntry kImplicit{
    .kind = {.name = "implicit",
             .title = "Implicit",
             .help = "Hamiltonian descent that solves for both gradients at the end of the step.",
             .tex = R"(x^+ = x + \varepsilon \nabla k(p^+), \quad )"
                    R"(p^+ = \tfrac{p - \varepsilon \nabla f(x^+)}{1 + \gamma \varepsilon})",
             .parameters = kImplicitParameters,
             .cost = 70},
    .noisy = NoisyGradients::kNone,
    .make = makeMethod<Implicit>,
    .check = refuseOwnNoiseAndLargeMatrices,
    .costPerDimension = 0.2,
    .naturalStepSize = kImplicitParameters[0].initial,
    .assumptions = "AB"};

}  // namespace hdlab::method
