#pragma once

namespace hdlab {

// A differentiable, strictly convex function that is least at 0, where it is 0. It and its gradient stay
// within constant factors of ψ(‖x‖) and ψ'(‖x‖), for the ψ of these exponents. docs/use/theory.md says what
// follows from that.
struct PowerLaw {
  double near = 2;
  double far = 2;
  // In two or more dimensions, it is twice differentiable away from 0 only if this is at least 2.
  double coordinatePower = 2;

  static PowerLaw ofPower(double m) { return {m, m, m}; }

  PowerLaw conjugate() const {
    const auto of = [](double m) { return m / (m - 1); };
    return {of(near), of(far), of(coordinatePower)};
  }
};

}  // namespace hdlab
