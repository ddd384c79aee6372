// Assumptions A to D of the paper, and the conditions of its Theorem I.1.
#pragma once

#include <array>
#include <optional>

#include "analysis/theory/finding.hpp"
#include "analysis/theory/minimum.hpp"
#include "math/power_law.hpp"

namespace hdlab::theory {

enum Item : std::uint8_t { kA1, kA2, kA3, kA4, kB, kC1, kC2, kC3, kD1, kD2, kD3, kD4, kD5, kItemCount };

enum Condition : std::uint8_t {
  kConvexF,
  kOneMinimizer,
  kConvexK,
  kKineticMinimum,
  kStartsAtRest,
  kDampingInRange,
  kPositiveAlpha,
  kConditionCount
};

struct Dynamics {
  const Objective& objective;
  Function& kinetic;
  double damping;
  Point start;
  Point startMomentum;
  std::optional<PowerLaw> objectiveLaw = {};
  std::optional<PowerLaw> kineticLaw = {};
  double restEnergy = 0;  // what has been taken off k to make k(0) = 0
};

struct Assessment {
  Minimum minimum;
  std::array<Finding, kItemCount> items;
  std::array<Finding, kConditionCount> conditions;
  // As in Ratios; NaN without a minimum.
  double infimum = kNaN;
  double alpha = kNaN;
  double alphaDecay = kNaN;
  double startEnergy = kNaN;  // H₀
};

Assessment assess(const Dynamics& dynamics);

}  // namespace hdlab::theory
