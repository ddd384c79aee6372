#pragma once

#include <array>

#include "catalog/objective/compiled_problem.hpp"
#include "catalog/objective/regression.hpp"
#include "language/script/typed.hpp"

namespace hdlab::objective {

Objective makeProblem(const Settings& settings);
void checkProblem(const Settings& settings);
int settleProblem(Json& objective);
std::unique_ptr<Function> makeSampledProblem(const Settings& settings, const RowDraws& draws);

// As the regression has it, but only where there is a table.
constexpr Parameter tableField(std::string_view name) {
  Parameter parameter = *std::ranges::find(kRegressionParameters, name, &Parameter::name);
  parameter.fallback = std::optional<double>();  // Clang takes libstdc++'s reset() for no constant
  parameter.optional = true;
  return parameter;
}

inline constexpr std::array kProblemParameters{
    script::textField("A few lines that end by assigning f, a number, from the vector x.",
                      "m = 40\nA = randn(m, n)\nb = A @ ones(n) + 0.1 randn(m)\nf = mean((A @ x - b)^2) / 2"),
    script::kParameters,
    Parameter{.name = "seed",
              .label = "Problem's seed",
              .help = "It decides the random constants, which all replicates share.",
              .type = Type::kWhole,
              .range = {0, 4'294'967'295.0},
              .fallback = 1},
    Parameter{
        .name = "minimum",
        .label = "Minimum",
        .symbol = "f*",
        .help = R"(With "find", the lab searches for the minimum, on your word that the problem is convex.)",
        .type = Type::kText,
        .range = {0, 20},
        .optional = true},
    tableField("standardize"),
    tableField("dropMissing"),
    tableField("target"),
    tableField("features"),
    tableField("data")};

inline constexpr ObjectiveEntry kProblem{
    .kind =
        {.name = "problem",
         .title = "Problem",
         .help =
             "A function that you write with matrices, random constants or a table, with its exact gradient.",
         .parameters = kProblemParameters},
    .make = makeProblem,
    .program = [](const Settings& s) { return problemOf(s)->program(); },
    .check = checkProblem,
    .cost = [](const Settings& s) { return problemOf(s)->cost / s.shape().dimension; },
    .settle = settleProblem,
    .rows = [](const Settings& s) { return problemOf(s)->rows; },
    .sampled = makeSampledProblem,
    .hasMinimum = [](const Settings& s) { return isFound(s) || problemOf(s)->names.contains("fmin"); },
    .numbersPerRun = [](const Settings& s) { return problemOf(s)->mostTerms; }};

}  // namespace hdlab::objective
