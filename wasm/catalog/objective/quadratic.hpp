#pragma once

#include "catalog/objective/objective.hpp"
#include "language/written.hpp"

namespace hdlab::objective {

// ½ Σ λᵢ xᵢ² with λᵢ = κ^((i-1)/(d-1)), or the same with 1/λᵢ.
template <bool inverts>
std::shared_ptr<const formula::Program> weightedSquares(const Settings& s) {
  using namespace formula;
  return programWritten(s, inverts ? "k" : "f", [&](Graph& g, Id x) {
    const int last = s.shape().dimension - 1;
    Table exponents(last + 1);
    for (int i = 1; i <= last; ++i) exponents[i] = static_cast<double>(i) / last;
    const Id exponent = g.constant(std::move(exponents));
    const Id condition = fieldOf(g, s, "condition");
    const Id values = g.where(g.apply(Op::kEqual, exponent, g.number(1)), condition,
                              g.apply(Op::kPower, condition, exponent));
    const Id slope = g.multiply(inverts ? g.divide(g.number(1), values) : values, x);
    return Derivatives{g.sum(g.multiply(g.multiply(g.number(0.5), slope), x)), slope};
  });
}

inline constexpr Parameter kCondition{.name = "condition",
                                      .label = "Condition",
                                      .symbol = "κ",
                                      .help = "The ratio of the largest curvature to the smallest.",
                                      .range = from(1),
                                      .fallback = 100,
                                      .slider = {1, 1e6, true}};

inline constexpr ObjectiveEntry kQuadratic{
    .kind = {.name = "quadratic",
             .title = "Quadratic",
             .help = "A stretched bowl, with curvatures spread evenly on a log scale from 1 to κ.",
             .tex =
                 R"(f(x) = \tfrac{1}{2} \textstyle\sum_i \lambda_i x_i^2, \quad 1 \le \lambda_i \le \kappa)",
             .parameters = {&kCondition, 1}},
    .make = [](const Settings& s) { return withMinimumAtOrigin(s); },
    .program = weightedSquares<false>,
    .matched = formula::functionOf<weightedSquares<true>>,
    .matchedProgram = weightedSquares<true>,
    .matchedTex = R"(k(p) = \tfrac{1}{2} \textstyle\sum_i p_i^2 / \lambda_i)",
    .expression = "1/2 sum(i=1..n, κ^((i - 1)/max(n - 1, 1)) x[i]^2)",
    .matchedExpression = "1/2 sum(i=1..n, κ^((1 - i)/max(n - 1, 1)) p[i]^2)",
    .law = [](const Settings&) { return PowerLaw::ofPower(2); },
    .convex = true};

}  // namespace hdlab::objective
