#pragma once

#include "language/scanner.hpp"
#include "language/syntax.hpp"

namespace hdlab::formula {

// Takes what only introduces a formula: "f(x, y) =", "z =", "f = @(x)" or "lambda x:". Gives the name on the
// left of the =, if there is one. Throws an Error if the arguments are not the coordinates in their order.
std::string takeHeading(Scanner& in, Variable variable);

}  // namespace hdlab::formula
