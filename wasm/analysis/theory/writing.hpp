// Measurements as JSON. A number that is not finite or not known becomes null.
#pragma once

#include <span>

#include "analysis/theory/finding.hpp"
#include "analysis/theory/growth.hpp"
#include "analysis/theory/minimum.hpp"
#include "schema/json.hpp"

namespace hdlab::theory {

// Each sets one field of an object. They are out of line because JSON's own operators expand at every use.
void put(Json& object, const char* name, double value);
void put(Json& object, const char* name, const char* text);
void put(Json& object, const char* name, std::span<const double> values);
void put(Json& object, const char* name, const Finding& finding);
void put(Json& object, const char* name, const Profile& profile);
// Without `whole`, x is shortened.
void putMinimum(Json& object, const Minimum& minimum, bool whole = false);

const char* nameOf(Finding::Status status);

}  // namespace hdlab::theory
