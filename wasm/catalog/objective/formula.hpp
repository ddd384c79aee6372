#pragma once

#include <array>

#include "catalog/objective/objective.hpp"
#include "language/typed.hpp"

namespace hdlab::objective {

// The entry's own formula, else the typed one.
std::string_view expressionOf(const Settings& settings);

// An objective that runs that formula. Each list of coordinates is repeated to fill the dimension.
Objective fromExpression(const Settings& settings, std::initializer_list<double> start,
                         std::initializer_list<std::initializer_list<double>> minimizers);

std::shared_ptr<const formula::Program> programOfExpression(const Settings& settings);
Objective makeTyped(const Settings& settings);
void checkTyped(const Settings& settings);
double costOfExpression(const Settings& settings);

inline constexpr std::array kFormulaParameters{
    formula::expressionField("Write it in x, y and z, or in x[i] with sums up to the dimension n.",
                             "sum(i=1..n, x[i]^4/4 + x[i]^2/2)"),
    formula::kParameters,
    Parameter{.name = "minimum",
              .label = "Minimum",
              .symbol = "f*",
              .help = "The minimum of f, as a number or a formula in n and the parameters. Without it, no "
                      "run counts as converged.",
              .type = Type::kRealOrText,
              .range = {0, formula::kLongestFormula},
              .optional = true},
    Parameter{.name = "minimizer",
              .label = "Minimizer",
              .symbol = "x*",
              .help = "Where f is least: a point, or a constant in every coordinate.",
              .type = Type::kKind,
              .family = "start",
              .optional = true}};

inline constexpr ObjectiveEntry kFormula{
    .kind = {.name = "formula",
             .title = "Formula",
             .help = "Any function that you type, with its exact gradient.",
             .parameters = kFormulaParameters},
    .make = makeTyped,
    .program = programOfExpression,
    .check = checkTyped,
    .cost = costOfExpression,
    .hasMinimum = [](const Settings& s) { return s.has("minimum"); }};

}  // namespace hdlab::objective
