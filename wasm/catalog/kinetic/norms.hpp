// Norms of the momentum, rounded off at 0. Their gradients keep its direction and forget its size.
#pragma once

#include "catalog/kinetic/kinetic.hpp"

namespace hdlab::kinetic {

std::unique_ptr<Function> makeAbsolute(const Settings& own, const Settings& objective);
std::unique_ptr<Function> makeNuclear(const Settings& own, const Settings& objective);
double costOfNuclear(const Settings& objective);

inline constexpr Parameter kSmoothing{
    .name = "smoothing",
    .label = "Smoothing",
    .symbol = "s",
    .help = "Below this size of momentum the energy is quadratic. Above it, the speed no longer grows.",
    .range = above(0),
    .initial = 1e-4,
    .slider = {1e-8, 10, true}};

inline constexpr KineticEntry kAbsolute{
    .kind = {.name = "absolute",
             .title = "Absolute",
             .help = "The ℓ₁ norm of the momentum. Each coordinate moves by its sign, as in Lion.",
             .tex = R"(k(p) = \textstyle\sum_i \sqrt{p_i^2 + s^2} - s)",
             .parameters = {&kSmoothing, 1},
             .cost = 4},
    .make = makeAbsolute,
    .expression = "sum(i=1..n, p[i]^2/(sqrt(p[i]^2 + s^2) + s))"};

inline constexpr KineticEntry kNuclear{
    .kind = {.name = "nuclear",
             .title = "Nuclear",
             .help = "The sum of the singular values of each layer's momentum. A layer moves by its polar "
                     "factor, as in Muon. Any other vector counts as a matrix of one row.",
             .tex = R"(k(P) = \textstyle\sum_i \sqrt{\sigma_i(P)^2 + s^2} - s)",
             .parameters = {&kSmoothing, 1}},
    .make = makeNuclear,
    .costOn = costOfNuclear};

}  // namespace hdlab::kinetic
