// The network objective, its minibatches and its start, from their settings.
#pragma once

#include "catalog/objective/objective.hpp"
#include "data/network.hpp"

namespace hdlab::network {

Architecture architectureOf(const Settings& objective);
std::vector<Layer> layersOf(const Settings& objective);

// Writes out the target and the features, and returns the number of weights. Throws a Refusal.
int settle(Json& objective);

Objective objectiveOf(const Settings& objective);
std::unique_ptr<Function> makeMinibatch(const Settings& objective, const RowDraws& draws);

// Glorot's draw for each run: weights uniform within ±√(6/(inputs + outputs)), and biases of 0.
Block drawStarts(const Settings& objective, std::span<const RunIdentity> runs);

// Rough nanoseconds for each coordinate, as Kind::cost.
double costOfRow(const Settings& objective);
double costOfAllRows(const Settings& objective);

}  // namespace hdlab::network
