#pragma once

#include "catalog/method/method.hpp"

namespace hdlab::method {

inline constexpr std::array kAdamParameters{
    kStepSize,
    keptShare("beta1", "First decay", "β₁", "The decay rate of the moving average of gradients.", 0.9),
    keptShare("beta2", "Second decay", "β₂", "The decay rate of the moving average of squared gradients.",
              0.999),
    offsetOf(1e-8),
    Parameter{.name = "weightDecay",
              .label = "Weight decay",
              .symbol = "λ",
              .help = "Shrinks x towards 0 at each step, separately from the gradient, as in AdamW.",
              .range = from(0),
              .fallback = 0,
              .slider = {1e-4, 1, true}},
    kSchedule};

inline constexpr MethodEntry kAdam{
    .kind = {.name = "adam",
             .title = "Adam",
             .help = "Steps along the mean of recent gradients, divided by their size in each coordinate.",
             .parameters = kAdamParameters,
             .cost = 2},
    .text = R"(
state m = 0
state s = 0
state c1 = 0   # 1 - beta1^t, which corrects the bias of m
state c2 = 0   # likewise for s
g = grad(x)
m = beta1 m + (1 - beta1) g
s = beta2 s + (1 - beta2) g^2
c1 = beta1 c1 + (1 - beta1)
c2 = beta2 c2 + (1 - beta2)
rate = eps sqrt(c2) / c1
x = (1 - eps lambda) x - rate m / (sqrt(s) + eta sqrt(c2)))"};

}  // namespace hdlab::method
