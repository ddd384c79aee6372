#pragma once

#include <array>

#include "catalog/objective/objective.hpp"
#include "catalog/objective/regression_settings.hpp"

namespace hdlab::objective {

inline constexpr Parameter kLoss{
    .name = "loss",
    .label = "Loss",
    .symbol = "ℓ",
    .help =
        "How each row's prediction error is penalized. The logistic loss is for a target with "
        "labels.",
    .type = Type::kChoice,
    .choices = regression::kLossNames};
inline constexpr Parameter kPowerOfLoss{
    .name = "power",
    .label = "Power",
    .symbol = "m",
    .help = "The exponent of the power loss. Above 2, large residuals count for more.",
    .range = above(1),
    .fallback = 4,
    .slider = {1.1, 10, true}};
inline constexpr Parameter kRidge{.name = "ridge",
                                  .label = "Ridge",
                                  .symbol = "λ",
                                  .help = "Pulls every coordinate towards 0, an intercept or a bias too.",
                                  .range = from(0),
                                  .fallback = 0,
                                  .slider = {1e-6, 10, true}};
inline constexpr Parameter kStandardize{
    .name = "standardize",
    .label = "Standardize",
    .help = "Gives each feature standard deviation 1 and, with an intercept or in a network, mean 0.",
    .type = Type::kFlag,
    .fallback = 1};
inline constexpr Parameter kIntercept{.name = "intercept",
                                      .label = "Intercept",
                                      .help = "Adds a constant term, as the last coordinate.",
                                      .type = Type::kFlag,
                                      .fallback = 1};
inline constexpr Parameter kDropMissing{
    .name = "dropMissing",
    .label = "Drop incomplete rows",
    .help = "Leaves out rows with a missing value. Otherwise a missing value is an error.",
    .type = Type::kFlag,
    .fallback = 0};
inline constexpr Parameter kTarget{.name = "target",
                                   .label = "Target",
                                   .help = "The column to predict. The default is the last column.",
                                   .type = Type::kText,
                                   .range = {0, 10'000},
                                   .optional = true};
inline constexpr Parameter kFeatures{
    .name = "features",
    .label = "Features",
    .help = "The columns to predict from. The default is every other column, except those of names or ids.",
    .type = Type::kNames,
    .optional = true};
inline constexpr Parameter kData{.name = "data", .label = "Data", .help = "The table.", .type = Type::kData};
inline constexpr Parameter kHoldout{
    .name = "holdout",
    .label = "Held out",
    .help = "The share of the rows that is kept out of training, to test the fit on.",
    .range = {.low = 0, .high = 1, .excludesHigh = true},
    .optional = true,
    .initial = 0.2,
    .slider = {0, 0.5}};

inline constexpr std::array kRegressionParameters{
    kLoss, kPowerOfLoss, kRidge, kStandardize, kIntercept, kDropMissing, kHoldout, kTarget, kFeatures, kData};

inline constexpr ObjectiveEntry kRegression{
    .kind = {.name = "regression",
             .title = "Regression",
             .help = "Fits a linear model to a table of data.",
             .tex =
                 R"(f(x) = \tfrac{1}{n} \textstyle\sum_i \ell(a_i^\top x, y_i) + \tfrac{\lambda}{2} \|x\|^2)",
             .parameters = kRegressionParameters,
             .needsData = true},
    .make = regression::objectiveOf,
    .convex = true,
    .cost = regression::costOfAllRows,
    .settle = regression::settle,
    .rows = regression::rowsOf,
    .sampled = regression::makeMinibatch,
    .costOfDrawnRow = regression::costOfDrawnRow};

}  // namespace hdlab::objective
