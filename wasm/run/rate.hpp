#pragma once

#include <cstdint>
#include <span>

#include "math/pack.hpp"

namespace hdlab {

enum class Trend : std::uint8_t { kUnknown, kLinear, kSublinear, kStalled, kGrowing, kSuperlinear };

struct Rate {
  Trend trend = Trend::kUnknown;
  // Linear, superlinear or growing: the gap's fitted factor per step. Sublinear: s in gap ∝ t^-s.
  double value = kNaN;
};

// Fits the peaks of the last three quarters of a curve, as log gap against t and against log t.
Rate measureRate(std::span<const double> steps, std::span<const double> gaps);

}  // namespace hdlab
