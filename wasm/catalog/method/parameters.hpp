// Parameters that several methods share.
#pragma once

#include "schema/kind.hpp"

namespace hdlab {

inline constexpr Parameter kStepSize{.name = "stepSize",
                                     .label = "Step size",
                                     .symbol = "ε",
                                     .help = "How far one step goes.",
                                     .range = above(0),
                                     .initial = 0.01,
                                     .slider = {1e-5, 2, true}};

// A step size that means something else, or wants other values.
constexpr Parameter stepSizeAs(std::string_view help, double initial, Slider slider, bool tuned = true) {
  Parameter parameter = kStepSize;
  parameter.help = help;
  parameter.initial = initial;
  parameter.slider = slider;
  parameter.tuned = tuned;
  return parameter;
}

// The share of a running average that one step keeps.
constexpr Parameter keptShare(std::string_view name, std::string_view label, std::string_view symbol,
                              std::string_view help, double fallback) {
  return {.name = name,
          .label = label,
          .symbol = symbol,
          .help = help,
          .range = {.low = 0, .high = 1, .excludesHigh = true},
          .fallback = fallback,
          .slider = {0, 0.999}};
}

constexpr Parameter offsetOf(double fallback) {
  return {.name = "offset",
          .label = "Offset",
          .symbol = "η",
          .help = "A small number added to the denominator, to avoid dividing by zero.",
          .range = above(0),
          .fallback = fallback,
          .slider = {1e-16, 1, true},
          .tuned = false};
}

inline constexpr Parameter kMomentumShare{
    .name = "momentum",
    .label = "Momentum",
    .symbol = "μ",
    .help = "The fraction of the velocity that carries over to the next step.",
    .range = {0, 1},
    .fallback = 0.9,
    .slider = {0, 0.999}};

inline constexpr Parameter kDamping{.name = "damping",
                                    .label = "Damping",
                                    .symbol = "γ",
                                    .help = "The friction that drains energy.",
                                    .range = from(0),
                                    .initial = 0.9,
                                    .slider = {0.01, 20, true}};

// Absent, it is `matched` where the objective has a matched energy, else `relativistic`.
inline constexpr Parameter kKinetic{.name = "kinetic",
                                    .label = "Kinetic energy",
                                    .symbol = "k",
                                    .help = "Its gradient turns momentum into velocity.",
                                    .type = Type::kKind,
                                    .family = "kinetic",
                                    .optional = true};

}  // namespace hdlab
