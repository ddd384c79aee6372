// The regression objective and its minibatches, from their settings.
#pragma once

#include "catalog/objective/objective.hpp"
#include "data/loss.hpp"

namespace hdlab::regression {

Model modelOf(const Settings& objective);

// Writes out the target and the features, and returns the dimension. Throws a Refusal.
int settle(Json& objective);

// It finds each lane's f*, unless that is known already.
Objective objectiveOf(const Settings& objective);

int rowsOf(const Settings& objective);
std::unique_ptr<Function> makeMinibatch(const Settings& objective, const RowDraws& draws);

// Rough nanoseconds for each coordinate, as Kind::cost.
double costOfAllRows(const Settings& objective);
double costOfDrawnRow(const Settings& objective);

double secondsToSolve(const Settings& objective);

}  // namespace hdlab::regression
