#pragma once

#include <array>

#include "catalog/noise/noise.hpp"

namespace hdlab::noise {

// Bailey's polar method on two normal draws: with R² = z₁² + z₂², z₁/R · √(ν(exp(R²/ν) - 1)) is Student's t,
// and √((ν - 2)/ν) scales it to variance 1. Saved links depend on every bit here.
inline formula::Id kicked(const NoiseSource& source, formula::Id gradient) {
  using formula::Id;
  formula::Graph& g = source.graph;
  const int count = source.settings.shape().dimension;
  const Id draws = source.normals(2 * count);
  const Id first = g.gather(draws, formula::consecutive(count));
  const Id second = g.gather(draws, formula::consecutive(count, count));
  const Id freedom = g.field(source.settings.child("degreesOfFreedom").json());
  const Id squared =
      g.add(g.add(g.multiply(first, first), g.multiply(second, second)), g.number(kLeastNormal));
  const Id growth = g.apply(formula::Op::kExpm1, g.divide(squared, freedom));
  const Id stretch =
      g.apply(formula::Op::kSqrt, g.divide(g.multiply(g.subtract(freedom, g.number(2)), growth), squared));
  return g.add(gradient, g.multiply(g.multiply(source.deviation, first), stretch));
}

inline constexpr std::array kStudentTParameters{
    kVariance, kKineticVariance,
    Parameter{.name = "degreesOfFreedom",
              .label = "Degrees of freedom",
              .symbol = "ν",
              .help = "Fewer degrees of freedom give heavier tails. With many, the noise is nearly normal.",
              .range = above(2),
              .initial = 3,
              .slider = {2.1, 100, true}}};

inline constexpr NoiseEntry kStudentT{
    .kind = {.name = "student-t",
             .title = "Heavy-tailed",
             .help = "Additive noise from Student's t: mostly small, with rare large kicks.",
             .tex = R"(v_i + s_i, \quad s_i \sim \sigma \sqrt{(\nu - 2) / \nu} \; t_\nu)",
             .parameters = kStudentTParameters,
             .cost = 10},
    .perturb = kicked};

}  // namespace hdlab::noise
