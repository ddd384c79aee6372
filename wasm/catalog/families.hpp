#pragma once

#include "schema/kind.hpp"

namespace hdlab {

// The kinds of one family: "objective", "kinetic", "method", "noise", "penalty", "schedule" or "start".
std::vector<const Kind*> kindsOf(std::string_view family);

}  // namespace hdlab
