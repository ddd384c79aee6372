// What the page asks about formulas. Each answer is JSON; docs/formulas.md has the fields.
#pragma once

#include <string>
#include <string_view>

#include "experiment/experiment.hpp"

namespace hdlab {

// How a formula in x, or else in p, was read. It throws nothing: an error is part of the answer.
std::string describeFormula(std::string_view text, bool kinetic, int dimension);

// The experiment's objective as one of the kind `formula`.
std::string objectiveAsFormula(const Experiment& experiment);

// Likewise a method's kinetic energy, or null if it has no `kinetic`.
std::string kineticAsFormula(const Experiment& experiment, int method);

}  // namespace hdlab
