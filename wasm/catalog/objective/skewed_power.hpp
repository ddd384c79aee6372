#pragma once

#include <array>

#include "catalog/objective/objective.hpp"
#include "language/written.hpp"

namespace hdlab::objective {

// Σ|yᵢ|^m, where each consecutive pair of x gives y = (x₁ + x₂, x₁/2 - x₂/2).
inline std::shared_ptr<const formula::Program> skewedPower(const Settings& s) {
  using namespace formula;
  return programOfPower(s, [&](Graph& g, Id x, Id m) {
    const int dimension = s.shape().dimension;
    Indices partners(dimension);
    for (int at = 0; at < dimension; ++at) partners[at] = at ^ 1;
    const auto times = [&](double first, double second, Id v) {
      const Point factors = alternating(dimension, first, second);
      return g.multiply(g.constant({factors.begin(), factors.end()}), v);
    };
    const Id y = g.add(times(1, -0.5, x), times(1, 0.5, g.gather(x, partners)));
    const Id slopes = powerSlope(g, y, m);
    return Derivatives{
        g.sum(g.multiply(y, slopes)),
        g.multiply(m, g.add(times(1, -0.5, slopes), times(0.5, 1, g.gather(slopes, partners))))};
  });
}

inline std::shared_ptr<const formula::Program> conjugatePowerSum(const Settings& s) {
  using namespace formula;
  return programWritten(
      s, "k", [&](Graph& g, Id p) { return powerSum(g, p, conjugateExponent(g, fieldOf(g, s, "power"))); });
}

inline constexpr ObjectiveEntry kSkewedPower{
    .kind = {.name = "skewed-power",
             .title = "Skewed power",
             .help =
                 "The paper's quartic: flat at its minimum and steep far away. Above two dimensions it is "
                 "summed over consecutive pairs, so the dimension must be even.",
             .tex = R"(f(x) = |x_1 + x_2|^m + |\tfrac{x_1}{2} - \tfrac{x_2}{2}|^m)",
             .parameters = {&kPowerOfObjective, 1},
             .cost = 2},
    .dimensions = {.least = 2, .multipleOf = 2},
    .make = [](const Settings& s) { return withMinimumAtOrigin(s, 2); },
    .program = skewedPower,
    .matched = formula::functionOf<conjugatePowerSum>,
    .matchedProgram = conjugatePowerSum,
    .matchedTex = R"(k(p) = \textstyle\sum_i |p_i|^a / a, \quad a = \tfrac{m}{m-1})",
    .expression = "sum(i=1..n/2, |x[2i-1] + x[2i]|^m + |x[2i-1]/2 - x[2i]/2|^m)",
    .matchedExpression = "(m - 1)/m sum(i=1..n, |p[i]|^(m/(m - 1)))",
    .law = [](const Settings& s) { return PowerLaw::ofPower(s.shared("power")); },
    .convex = true};

}  // namespace hdlab::objective
