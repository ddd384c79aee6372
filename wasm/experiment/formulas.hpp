// What the page asks about formulas.
#pragma once

#include <string>
#include <string_view>
#include <variant>

#include "experiment/experiment.hpp"

namespace hdlab {

struct ReadFormula {
  std::string tex;
  std::vector<std::string> parameters;
  int leastDimension;
  std::optional<int> mostDimension;  // none if it follows n; above it, the further coordinates are idle
};

struct FormulaFault {
  std::string error;
  int position;
};

// How a formula in x, or else in p, was read.
std::variant<ReadFormula, FormulaFault> describeFormula(std::string_view text, bool kinetic, int dimension);

// The experiment's objective as one of the kind `formula`, in the JSON of a document.
std::string objectiveAsFormula(const Experiment& experiment);

// Likewise a method's kinetic energy, or null if it has no `kinetic`.
std::string kineticAsFormula(const Experiment& experiment, int method);

}  // namespace hdlab
