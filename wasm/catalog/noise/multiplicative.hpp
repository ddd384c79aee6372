#pragma once

#include <array>

#include "catalog/noise/noise.hpp"

namespace hdlab::noise {

inline formula::Id multiplied(const NoiseSource& source, formula::Id gradient) {
  formula::Graph& g = source.graph;
  const formula::Id draws =
      source.normals(source.settings.flag("perCoordinate") ? source.settings.shape().dimension : 1);
  const formula::Id share = g.multiply(source.deviation, draws);
  return g.multiply(gradient, g.add(g.number(1), share));
}

inline constexpr std::array kMultiplicativeParameters{
    kVariance, kKineticVariance,
    Parameter{
        .name = "perCoordinate",
        .label = "A draw for each coordinate",
        .help =
            "Draws separate noise for each coordinate. If this is off, one draw scales the whole gradient.",
        .type = Type::kFlag,
        .fallback = 1}};

inline constexpr NoiseEntry kMultiplicative{
    .kind = {.name = "multiplicative",
             .title = "Multiplicative",
             .help = "The paper's noise. It shrinks with the gradient, so runs can still converge.",
             .tex = R"(v_i (1 + s_i), \quad s_i \sim N(0, \sigma^2))",
             .parameters = kMultiplicativeParameters,
             .cost = 3},
    .perturb = multiplied};

}  // namespace hdlab::noise
