#pragma once

#include "catalog/method/method.hpp"

namespace hdlab::method {

inline constexpr std::array kFirstExplicitParameters{
    kStepSize, kDamping, kKinetic,
    Parameter{.name = "dampGradient",
              .label = "Damp the gradient too",
              .help = "Turn this off for the rule as the paper prints it: p⁺ = δp − ε∇f(x).",
              .type = Type::kFlag,
              .fallback = 1},
    kSchedule};

inline constexpr MethodEntry kFirstExplicit{
    .kind = {.name = "first-explicit",
             .title = "First explicit",
             .help = "Hamiltonian descent that updates the momentum first: the paper's Algorithms 1 and 2.",
             .parameters = kFirstExplicitParameters},
    .noisy = NoisyGradients::kObjectiveAndKinetic,
    .text = R"(
state p = p0
delta = 1 / (1 + gamma eps)
[dampGradient] p = delta (p - eps grad(x))
[not dampGradient] p = delta p - eps grad(x)
x = x + eps gradk(p)
stored = k(p))",
    .assumptions = "ABC"};

inline constexpr std::array kMomentumParameters{kStepSize, kDamping, kSchedule};

inline constexpr MethodEntry kMomentum{
    .kind = {.name = "momentum",
             .title = "Momentum",
             .help = "Classical momentum: the first explicit method with a quadratic kinetic energy.",
             .parameters = kMomentumParameters},
    .text = R"(
state p = p0
delta = 1 / (1 + gamma eps)
p = delta (p - eps grad(x))
x = x + eps p
stored = norm(p)^2 / 2)",
    .assumptions = "ABC"};

}  // namespace hdlab::method
