#pragma once

#include "catalog/method/method.hpp"

namespace hdlab::method {

inline constexpr std::array kFistaParameters{kStepSize, kSchedule};

inline constexpr MethodEntry kFista{
    .kind = {.name = "fista",
             .title = "FISTA",
             .help = "Proximal gradient descent with Nesterov's acceleration, by Beck and Teboulle.",
             .parameters = kFistaParameters,
             .cost = 2},
    .text = R"(
state y = x
state s = 1
z = prox(y - eps grad(y), eps)
r = (1 + sqrt(1 + 4 s^2)) / 2
y = z + (s - 1) / r * (z - x)
x = z
s = r)",
    .takesPenalty = true};

}  // namespace hdlab::method
