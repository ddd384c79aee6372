#pragma once

#include "data/design.hpp"
#include "data/loss.hpp"
#include "math/draws.hpp"
#include "math/function.hpp"

namespace hdlab::regression {

// f(x) = the mean of ℓ over the design's rows + (ridge/2)‖x‖², from the design's factor where that serves.
std::unique_ptr<Function> meanLoss(std::shared_ptr<Design> design, const Model& model, Shape shape);

// The same over the rows that each run has drawn. `draws` must outlive it.
std::unique_ptr<Function> minibatchLoss(std::shared_ptr<Design> design, const Model& model, Shape shape,
                                        const RowDraws& draws);

}  // namespace hdlab::regression
