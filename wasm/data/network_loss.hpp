#pragma once

#include "data/design.hpp"
#include "data/loss.hpp"
#include "data/network.hpp"
#include "data/score.hpp"
#include "math/draws.hpp"
#include "math/function.hpp"

namespace hdlab::network {

using regression::Design;
using regression::Model;

// f(x) = the mean loss of the network's outputs + (ridge/2)‖x‖², over the design's rows or, with `draws`,
// over those that each run has drawn. `draws` must outlive it.
std::unique_ptr<Function> networkLoss(std::shared_ptr<Design> design, const Architecture& architecture,
                                      const Model& model, Shape shape, const RowDraws* draws = nullptr);

// The mean loss over the design's rows, or the accuracy.
Scorer networkScorer(std::shared_ptr<Design> design, const Architecture& architecture, const Model& model,
                     Shape shape, bool accuracy);

}  // namespace hdlab::network
