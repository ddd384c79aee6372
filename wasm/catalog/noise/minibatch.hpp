#pragma once

#include "catalog/noise/noise.hpp"

namespace hdlab::noise {

inline constexpr Parameter kBatchSize{
    .name = "size",
    .label = "Batch size",
    .symbol = "b",
    .help = "The number of rows drawn for each gradient. Fewer rows give more noise.",
    .type = Type::kWhole,
    .range = {1, 1e6},
    .initial = 16,
    .slider = {1, 1024, true}};

inline constexpr NoiseEntry kMinibatch{
    .kind = {.name = "minibatch",
             .title = "Minibatch",
             .help = "The gradient over a few rows of the data, drawn with replacement. ∇k stays exact.",
             .tex = R"(\tfrac{1}{b} \textstyle\sum_{j=1}^{b} \nabla f_{i_j}(x))",
             .parameters = {&kBatchSize, 1},
             .cost = 0,
             .needsData = true},
    .drawsRows = true};

}  // namespace hdlab::noise
