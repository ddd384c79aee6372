#pragma once

#include "catalog/method/method.hpp"

namespace hdlab::method {

inline constexpr std::array kLionParameters{
    stepSizeAs("How far each coordinate moves in one step.", 0.003, kStepSize.slider),
    keptShare("beta1", "Blend", "β₁",
              "The weight of the moving average, against the current gradient, in the step's direction.",
              0.9),
    keptShare("beta2", "Decay", "β₂", "The decay rate of the moving average of gradients.", 0.99), kSchedule};

inline constexpr MethodEntry kLion{
    .kind = {.name = "lion",
             .title = "Lion",
             .help = "Moves every coordinate by the same amount, so it needs a schedule to settle.",
             .parameters = kLionParameters,
             .cost = 1.5},
    .text = R"(
state m = 0
g = grad(x)
x = x - eps sign(beta1 m + (1 - beta1) g)
m = beta2 m + (1 - beta2) g)"};

}  // namespace hdlab::method
