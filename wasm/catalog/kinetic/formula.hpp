#pragma once

#include <array>

#include "catalog/kinetic/kinetic.hpp"
#include "language/typed.hpp"

namespace hdlab::kinetic {

std::shared_ptr<const formula::Program> typedProgram(const Settings& own);
std::unique_ptr<Function> makeTyped(const Settings& own, const Settings& objective);

inline constexpr std::array kFormulaParameters{
    formula::expressionField("Write it in p1, p2, …, or in p[i] with sums up to the dimension n.",
                             "3/4 sum(i=1..n, p[i]^(4/3))"),
    formula::kParameters};

inline constexpr KineticEntry kFormula{
    .kind = {.name = "formula",
             .title = "Formula",
             .help = "Any energy that you type. The theory needs it to be convex and least at 0.",
             .parameters = kFormulaParameters},
    .make = makeTyped,
    .check =
        [](const Settings& own, const std::string& path) {
          formula::check(own, "expression", formula::Variable::kMomentum, path);
        },
    .cost = [](const Settings& own) { return formula::costOf(*typedProgram(own)); }};

}  // namespace hdlab::kinetic
