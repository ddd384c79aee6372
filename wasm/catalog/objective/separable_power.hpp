#pragma once

#include "catalog/objective/skewed_power.hpp"

namespace hdlab::objective {

inline constexpr ObjectiveEntry kSeparablePower{
    .kind = {.name = "separable-power",
             .title = "Separable power",
             .help = "The sum of the same power of each coordinate. Below m = 2 its curvature is unbounded "
                     "at the minimum.",
             .tex = R"(f(x) = \textstyle\sum_i |x_i|^m / m)",
             .parameters = {&kPowerOfObjective, 1},
             .cost = 2},
    .make = [](const Settings& s) { return withMinimumAtOrigin(s); },
    .program = formula::powerSumOf,
    .matched = kSkewedPower.matched,
    .matchedProgram = kSkewedPower.matchedProgram,
    .matchedTex = kSkewedPower.matchedTex,
    .expression = "sum(i=1..n, |x[i]|^m)/m",
    .matchedExpression = kSkewedPower.matchedExpression,
    .law = kSkewedPower.law,
    .convex = true};

}  // namespace hdlab::objective
