#pragma once

#include "catalog/method/method.hpp"

namespace hdlab::method {

inline constexpr std::array kGradientDescentParameters{
    kStepSize,
    Parameter{.name = "clip",
              .label = "Clip",
              .symbol = "c",
              .help = "A longer gradient is scaled down to this length.",
              .range = above(0),
              .optional = true,
              .initial = 1,
              .slider = {1e-3, 1e3, true}},
    kSchedule};

inline constexpr MethodEntry kGradientDescent{
    .kind = {.name = "gradient-descent",
             .title = "Gradient descent",
             .help =
                 "Steps straight downhill, with no memory. Under a penalty it is proximal gradient descent.",
             .parameters = kGradientDescentParameters},
    .text = R"(
[not clip] x = x - eps grad(x)
[not clip] [penalty] x = prox(x, eps)
[clip] g = grad(x)
[clip] s = eps (c / max(norm(g), c))
[clip] x = x - s g
[clip] [penalty] x = prox(x, s)
stored = 0)",
    .takesPenalty = true};

}  // namespace hdlab::method
