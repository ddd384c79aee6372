#pragma once

#include <array>

#include "catalog/kinetic/kinetic.hpp"
#include "math/radial_power.hpp"

namespace hdlab::kinetic {

inline constexpr std::array kPowerTailsParameters{
    Parameter{.name = "near",
              .label = "Near power",
              .symbol = "a",
              .help = "How k grows for small momenta.",
              .range = above(1),
              .initial = 2,
              .slider = {1.1, 10, true}},
    Parameter{.name = "far",
              .label = "Far power",
              .symbol = "A",
              .help = "How k grows for large momenta. At 1 the speed is bounded.",
              .range = from(1),
              .initial = 8.0 / 7,
              .slider = {1, 10, true}},
    Parameter{.name = "norm",
              .label = "Norm",
              .symbol = "q",
              .help = "The norm that measures momentum.",
              .range = above(1),
              .fallback = 2,
              .slider = {1.1, 10, true}}};

inline constexpr KineticEntry kPowerTails{
    .kind = {.name = "power-tails",
             .title = "Power tails",
             .help = "One power for small momenta and another for large ones.",
             .tex = R"(k(p) = \tfrac{1}{A} (\|p\|_q^a + 1)^{A/a} - \tfrac{1}{A})",
             .parameters = kPowerTailsParameters,
             .cost = 3},
    .make = [](const Settings& s, const Settings&) -> std::unique_ptr<Function> {
      return std::make_unique<RadialPower>(s.shape(), s.lanes("near"), s.lanes("far"), s.lanes("norm"));
    },
    .expression = "expm1(A/a log1p(norm(p, q)^a))/A",
    .law = [](const Settings& s,
              const Settings&) { return PowerLaw{s.shared("near"), s.shared("far"), s.shared("norm")}; }};

inline constexpr KineticEntry kRelativistic{
    .kind = {.name = "relativistic",
             .title = "Relativistic",
             .help = "Quadratic for small momenta, with a speed limit of 1.",
             .tex = R"(k(p) = \sqrt{\|p\|^2 + 1} - 1)",
             .cost = 2},
    .make = [](const Settings& s, const Settings&) -> std::unique_ptr<Function> {
      const Shape shape = s.shape();
      return std::make_unique<RadialPower>(shape, shape.lanes(2), shape.lanes(1), shape.lanes(2));
    },
    .expression = "norm(p)^2/(sqrt(norm(p)^2 + 1) + 1)",
    .law = [](const Settings&, const Settings&) { return PowerLaw{.near = 2, .far = 1}; }};

}  // namespace hdlab::kinetic
