#pragma once

#include "catalog/method/method.hpp"

namespace hdlab::method {

inline constexpr std::array kRelativisticDescentParameters{
    kStepSize, kMomentumShare,
    Parameter{.name = "limit",
              .label = "Limit",
              .symbol = "c",
              .help = "Sets the speed limit: each half of a step moves x by at most 1/√c.",
              .range = from(0),
              .fallback = 0.1,
              .slider = {1e-3, 1e3, true}},
    Parameter{.name = "alpha",
              .label = "Blend",
              .symbol = "α",
              .help = "At 1 the step is symplectic; at 0 it is like Nesterov's.",
              .range = {0, 1},
              .fallback = 1,
              .slider = {0, 1}},
    kSchedule};

inline constexpr MethodEntry kRelativisticDescent{
    .kind = {.name = "relativistic-descent",
             .title = "Relativistic descent",
             .help = "Momentum with a speed limit, by França, Sulam, Robinson and Vidal.",
             .parameters = kRelativisticDescentParameters,
             .cost = 3},
    .text = R"(
state v = 0
w = sqrt(mu) v
y = x + 1 / hypot(1, sqrt(c) norm(w)) * w
w = w - eps grad(y)
x = alpha y + (1 - alpha) x + 1 / hypot(1, sqrt(c) norm(w)) * w
v = sqrt(mu) w)"};

}  // namespace hdlab::method
