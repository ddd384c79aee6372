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
    Indices firsts;
    Indices seconds;
    for (int at = 0; at < dimension; at += 2) {
      firsts.push_back(at);
      seconds.push_back(at + 1);
    }
    const auto paired = [&](Id first, Id second) {
      return g.addAt(g.addAt(kAbsent, first, firsts, dimension), second, seconds, dimension);
    };
    const auto halved = [&](Id id) { return g.multiply(g.number(0.5), id); };
    const Id a = g.gather(x, firsts);
    const Id b = g.gather(x, seconds);
    const Id y = paired(g.add(a, b), g.subtract(halved(a), halved(b)));
    const Id slopes = powerSlope(g, y, m);
    const Id u = g.gather(slopes, firsts);
    const Id v = halved(g.gather(slopes, seconds));
    return Derivatives{g.sum(g.multiply(y, slopes)),
                       paired(g.multiply(m, g.add(u, v)), g.multiply(m, g.subtract(u, v)))};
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
                 "summed over consecutive pairs.",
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
