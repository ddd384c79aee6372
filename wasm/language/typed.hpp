// Formulas in a document: an `expression`, with `parameters` and perhaps a `minimum`.
#pragma once

#include <memory>
#include <string>

#include "language/taped_function.hpp"

namespace hdlab::formula {

inline constexpr Parameter kParameters{.name = "parameters",
                                       .label = "Parameters",
                                       .help = "A value for each other letter in the formula.",
                                       .type = Type::kNumbers,
                                       .optional = true};

constexpr Parameter expressionField(std::string_view help, std::string_view initial) {
  return {.name = "expression",
          .label = "Formula",
          .help = help,
          .type = Type::kText,
          .range = {0, kLongestFormula},
          .initialText = initial};
}

// `owner` has the shape and the values of the letters: in its `parameters`, or else in the fields that
// `declared` gives those symbols.
std::shared_ptr<const Program> programOf(std::string_view text, Variable variable, const Settings& owner,
                                         std::span<const Parameter> declared = {},
                                         Output output = Output::kValue);

Lanes valueAtOrigin(Function& function, Shape shape);

// The value of an expression in n and the parameters.
Lanes constantOf(std::string_view text, const Settings& owner, std::span<const Parameter> declared = {});

// Refuses `owner`'s field unless it is a formula that can be run, with a value for each parameter.
void check(const Settings& owner, std::string_view field, Variable variable, const std::string& path);

// As Kind::cost.
inline double costOf(const Program& program) { return costOf(program.order(true)) / program.dimension(); }

}  // namespace hdlab::formula
