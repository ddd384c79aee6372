// What the page asks about formulas. Each answer is JSON.
#pragma once

#include <string>
#include <string_view>

#include "experiment/experiment.hpp"

namespace hdlab {

// How a formula in x, or else in p, was read: {tex, parameters, leastDimension, mostDimension}, or
// {error, position}. `mostDimension` is absent if it follows n; above it, the further coordinates are idle.
std::string describeFormula(std::string_view text, bool kinetic, int dimension);

// The experiment's objective as one of the kind `formula`.
std::string objectiveAsFormula(const Experiment& experiment);

// Likewise a method's kinetic energy, or null if it has no `kinetic`.
std::string kineticAsFormula(const Experiment& experiment, int method);

}  // namespace hdlab
