#pragma once

#include "catalog/method/method.hpp"

namespace hdlab::method {

inline constexpr std::array kRmspropParameters{
    kStepSize,
    keptShare("decay", "Decay", "ρ", "The decay rate of the moving average of squared gradients.", 0.99),
    offsetOf(1e-8), kSchedule};

inline constexpr MethodEntry kRmsprop{
    .kind = {.name = "rmsprop",
             .title = "RMSprop",
             .help = "Divides each coordinate's step by the size of its recent gradients.",
             .parameters = kRmspropParameters,
             .cost = 1.5},
    .text = R"(
state s = 0
g = grad(x)
s = rho s + (1 - rho) g^2
x = x - eps g / (sqrt(s) + eta))"};

}  // namespace hdlab::method
