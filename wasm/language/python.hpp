#pragma once

#include <string>

#include "language/syntax.hpp"

namespace hdlab::formula {

// The formula as a Python expression in the vector v. Parameter j is c[j]. It calls NumPy as np, and the
// helpers that web/lab/export/python-parts.ts defines.
std::string pythonOf(const Formula& formula);

}  // namespace hdlab::formula
