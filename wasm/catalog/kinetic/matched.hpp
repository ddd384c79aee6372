#pragma once

#include "catalog/kinetic/kinetic.hpp"
#include "catalog/objective/objective.hpp"

namespace hdlab::kinetic {

inline constexpr KineticEntry kMatched{
    .kind =
        {.name = "matched",
         .title = "Matched to f",
         .help =
             "Grows like the convex conjugate of f. It uses knowledge of f that the baselines do not get.",
         .cost = 3},
    .make = [](const Settings&,
               const Settings& objective) { return objective.entryIn(objectives()).matched(objective); },
    .program =
        [](const Settings&, const Settings& objective) {
          const auto program = objective.entryIn(objectives()).matchedProgram;
          return program != nullptr ? program(objective) : nullptr;
        },
    .law =
        [](const Settings&, const Settings& objective) {
          return objective.entryIn(objectives()).law(objective).conjugate();
        }};

}  // namespace hdlab::kinetic
