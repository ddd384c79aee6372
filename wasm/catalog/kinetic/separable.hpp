#pragma once

#include "catalog/kinetic/kinetic.hpp"
#include "language/written.hpp"

namespace hdlab::kinetic {

inline constexpr KineticEntry kQuadratic{
    .kind = {.name = "quadratic",
             .title = "Quadratic",
             .help = "The energy of a ball, which gives classical momentum.",
             .tex = R"(k(p) = \tfrac{1}{2} \|p\|^2)"},
    .program =
        [](const Settings& s, const Settings&) {
          return formula::programWritten(
              s, "k", [](formula::Graph& g, formula::Id p) { return formula::powerSum(g, p, g.number(2)); });
        },
    .expression = "norm(p)^2/2",
    .law = [](const Settings&, const Settings&) { return PowerLaw::ofPower(2); }};

inline constexpr Parameter kPower{
    .name = "power",
    .label = "Power",
    .symbol = "a",
    .help = "The exponent a. It matches a function that grows with the power m when 1/a + 1/m = 1.",
    .range = above(1),
    .initial = 4.0 / 3,
    .slider = {1.1, 10, true}};

inline constexpr KineticEntry kSeparablePower{
    .kind = {.name = "separable-power",
             .title = "Separable power",
             .help = "The sum of the same power of each coordinate of the momentum.",
             .tex = R"(k(p) = \textstyle\sum_i |p_i|^a / a)",
             .parameters = {&kPower, 1},
             .cost = 4},
    .program = [](const Settings& s, const Settings&) { return formula::powerSumOf(s); },
    .expression = "sum(i=1..n, |p[i]|^a)/a",
    .law = [](const Settings& s, const Settings&) { return PowerLaw::ofPower(s.shared("power")); }};

}  // namespace hdlab::kinetic
