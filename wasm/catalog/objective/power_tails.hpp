#pragma once

#include <array>

#include "catalog/objective/objective.hpp"
#include "math/radial_power.hpp"

namespace hdlab::objective {

// The a with 1/a + 1/m = 1.
inline Lanes conjugateExponent(const Lanes& m) { return m / (m - 1); }

inline constexpr std::array kPowerTailsParameters{Parameter{.name = "near",
                                                            .label = "Near power",
                                                            .symbol = "b",
                                                            .help = "How f grows near its minimum.",
                                                            .range = above(1),
                                                            .fallback = 2,
                                                            .slider = {1.1, 10, true}},
                                                  Parameter{.name = "far",
                                                            .label = "Far power",
                                                            .symbol = "B",
                                                            .help = "How f grows far from its minimum.",
                                                            .range = above(1),
                                                            .fallback = 8,
                                                            .slider = {1.1, 10, true}},
                                                  Parameter{.name = "norm",
                                                            .label = "Norm",
                                                            .symbol = "q",
                                                            .help = "The norm that measures distance.",
                                                            .range = above(1),
                                                            .fallback = 2,
                                                            .slider = {1.1, 10, true}}};

inline constexpr ObjectiveEntry kPowerTails{
    .kind = {.name = "power-tails",
             .title = "Power tails",
             .help = "One power near the minimum and another far from it: a bowl with steep walls.",
             .tex = R"(f(x) = \tfrac{1}{B} (\|x\|_q^b + 1)^{B/b} - \tfrac{1}{B})",
             .parameters = kPowerTailsParameters,
             .cost = 2},
    .make =
        [](const Settings& s) {
          return withMinimumAtOrigin(
              s.shape(),
              std::make_unique<RadialPower>(s.shape(), s.lanes("near"), s.lanes("far"), s.lanes("norm")));
        },
    .matched = [](const Settings& s) -> std::unique_ptr<Function> {
      return std::make_unique<RadialPower>(s.shape(), conjugateExponent(s.lanes("near")),
                                           conjugateExponent(s.lanes("far")),
                                           conjugateExponent(s.lanes("norm")));
    },
    .matchedTex = R"(k(p) = \psi_{b/(b-1)}^{B/(B-1)}(\|p\|_{q/(q-1)}))",
    .expression = "expm1(B/b log1p(norm(x, q)^b))/B",
    .matchedExpression = "(B - 1)/B expm1(B(b - 1)/(b(B - 1)) log1p(norm(p, q/(q - 1))^(b/(b - 1))))",
    .law = [](const Settings& s) { return PowerLaw{s.shared("near"), s.shared("far"), s.shared("norm")}; },
    .convex = true};

}  // namespace hdlab::objective
