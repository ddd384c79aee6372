#pragma once

#include <array>

#include "catalog/noise/noise.hpp"

namespace hdlab::noise {

inline formula::Id added(const NoiseSource& source, formula::Id gradient) {
  formula::Graph& g = source.graph;
  return g.add(gradient, g.multiply(source.deviation, source.normals(source.settings.shape().dimension)));
}

inline constexpr std::array kAdditiveParameters{kVariance, kKineticVariance};

inline constexpr NoiseEntry kAdditive{
    .kind = {.name = "additive",
             .title = "Additive",
             .help = "This noise does not shrink near the minimum, so runs stall at a noise floor.",
             .tex = R"(v_i + s_i, \quad s_i \sim N(0, \sigma^2))",
             .parameters = kAdditiveParameters,
             .cost = 3},
    .perturb = added};

}  // namespace hdlab::noise
