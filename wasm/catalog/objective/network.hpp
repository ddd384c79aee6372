#pragma once

#include "catalog/objective/network_settings.hpp"
#include "catalog/objective/regression.hpp"

namespace hdlab::objective {

inline constexpr Parameter kHidden{
    .name = "hidden",
    .label = "Hidden layers",
    .help = "The number of units in each hidden layer, for up to 8 layers. The default is [8, 8].",
    .type = Type::kWholes,
    .range = {1, 1024},
    .optional = true};
inline constexpr Parameter kActivation{
    .name = "activation",
    .label = "Activation",
    .help = "What each hidden unit does to its sum. The last layer is linear.",
    .type = Type::kChoice,
    .choices = network::kActivationNames};
inline constexpr Parameter kHoldoutOfNetwork = [] {
  Parameter holdout = kHoldout;
  holdout.optional = false;
  holdout.fallback = 0;
  return holdout;
}();

inline constexpr std::array kNetworkParameters{kHidden, kActivation,  kLoss,        kPowerOfLoss,
                                               kRidge,  kStandardize, kDropMissing, kHoldoutOfNetwork,
                                               kTarget, kFeatures,    kData};

inline constexpr ObjectiveEntry kNetwork{
    .kind = {.name = "network",
             .title = "Neural network",
             .help = "Trains a small fully connected network on a table of data.",
             .tex =
                 R"(f(x) = \tfrac{1}{n} \textstyle\sum_i \ell(N_x(a_i), y_i) + \tfrac{\lambda}{2} \|x\|^2)",
             .parameters = kNetworkParameters,
             .needsData = true},
    .make = network::objectiveOf,
    .convex = false,
    .cost = network::costOfAllRows,
    .settle = network::settle,
    .rows = regression::rowsOf,
    .sampled = network::makeMinibatch,
    .costOfDrawnRow = network::costOfRow,
    .layers = network::layersOf,
    .hasMinimum = [](const Settings&) { return false; },
    .drawStarts = network::drawStarts};

}  // namespace hdlab::objective
