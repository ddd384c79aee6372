#pragma once

#include "catalog/method/method.hpp"

namespace hdlab::method {

inline constexpr std::array kSecondExplicitParameters{kStepSize, kDamping, kKinetic, kSchedule};

inline constexpr MethodEntry kSecondExplicit{
    .kind = {.name = "second-explicit",
             .title = "Second explicit",
             .help = "Hamiltonian descent that updates the position first: the paper's Algorithms 3 and 4.",
             .parameters = kSecondExplicitParameters},
    .noisy = NoisyGradients::kObjectiveAndKinetic,
    .text = R"(
state p = p0
x = x + eps gradk(p)
p = (1 - eps gamma) p - eps grad(x)
stored = k(p))",
    .assumptions = "ABD"};

}  // namespace hdlab::method
