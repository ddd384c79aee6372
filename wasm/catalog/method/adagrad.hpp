#pragma once

#include "catalog/method/method.hpp"

namespace hdlab::method {

inline constexpr std::array kAdagradParameters{stepSizeAs(kStepSize.help, 0.5, {1e-4, 10, true}),
                                               offsetOf(1e-10), kSchedule};

inline constexpr MethodEntry kAdagrad{
    .kind = {.name = "adagrad",
             .title = "Adagrad",
             .help = "Divides each coordinate's step by the size of all its gradients so far.",
             .parameters = kAdagradParameters,
             .cost = 1.5},
    .text = R"(
state s = 0
g = grad(x)
s = s + g^2
x = x - eps g / (sqrt(s) + eta))"};

}  // namespace hdlab::method
