#pragma once

#include <span>
#include <string>

#include "schema/json.hpp"
#include "schema/kind.hpp"

namespace hdlab {

// The beginning of a long text, for a message.
std::string shortened(const std::string& text);

// The fewest digits that read back as the same number.
std::string numberText(double value);

// "a number above 0", "true or false", …
std::string allowedValues(const Parameter& parameter);

// Checks an object against `parameters` and returns it in their order, with defaults written out.
// Fields named in `others` are allowed, and left to the caller. `kindsOf` is needed where a parameter is a
// kind. Throws a Refusal.
Json readFields(const Json& object, std::span<const Parameter> parameters, const std::string& path,
                std::span<const std::string_view> others = {}, KindsOf kindsOf = nullptr);

// The same for {"kind": …}, whose fields are those of that kind of `family`, then `common`.
Json readKind(const Json& object, KindsOf kindsOf, std::string_view family, const std::string& path,
              std::span<const Parameter> common = {});

}  // namespace hdlab
