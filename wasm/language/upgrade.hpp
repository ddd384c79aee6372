// Formulas of engine 1, which read arctan(x), x(2) and (x+1)2 as products, and ||x|| as |x|.
#pragma once

#include <string>
#include <string_view>

#include "language/syntax.hpp"
#include "schema/json.hpp"

namespace hdlab::formula {

// A text that both engines read as engine 1 read this one. One that they read alike comes back as it is.
std::string upgraded(std::string_view text, Variable variable);

// The same for the formulas of a document whose fields have been checked. Doing it twice changes nothing.
void upgradeFormulas(Json& document);

}  // namespace hdlab::formula
