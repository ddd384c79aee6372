// What is known in closed form of the built-in functions. docs/theory.md gives the arguments.
#pragma once

#include <optional>

#include "experiment/settings.hpp"

namespace hdlab::theory {

// A differentiable, strictly convex function that is least at 0, where it is 0. It and its gradient stay
// within constant factors of ψ(‖x‖) and ψ'(‖x‖), for the ψ of these exponents.
struct PowerLaw {
  double near;
  double far;
  // In two or more dimensions, it is twice differentiable away from 0 only if this is at least 2.
  double coordinatePower;
};

inline constexpr PowerLaw kQuadraticLaw{2, 2, 2};

// Of an objective, or of a kinetic energy other than `matched`; empty for any other kind.
std::optional<PowerLaw> powerLawOf(const Settings& function);

PowerLaw conjugateOf(const PowerLaw& law);

}  // namespace hdlab::theory
