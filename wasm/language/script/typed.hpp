// Rules and problems in a document: a `text`, with `parameters`.
#pragma once

#include <functional>

#include "language/script/script.hpp"
#include "schema/settings.hpp"

namespace hdlab::script {

constexpr Parameter textField(std::string_view help, std::string_view initial) {
  return {.name = "text",
          .label = "Text",
          .help = help,
          .type = Type::kText,
          .range = {0, formula::kLongestFormula},
          .initialText = initial};
}

inline constexpr Parameter kParameters{.name = "parameters",
                                       .label = "Parameters",
                                       .help = "A value for each name that the text reads and never assigns.",
                                       .type = Type::kNumbers,
                                       .optional = true};

// Thrown for a name that has no value.
struct MissingParameter {
  std::string name;
};

// The number in `owner`'s parameters, or null.
const Json* parameterNamed(const Settings& owner, const std::string& name);

// For a name that is not given, and has no value either.
[[noreturn]] void refuseUnknownName(const Script& script, const std::string& name);

// Does `work` on `owner`'s text, and turns its faults into a Refusal.
void refusingFaults(const Settings& owner, const std::string& path, const std::function<void()>& work);

}  // namespace hdlab::script
