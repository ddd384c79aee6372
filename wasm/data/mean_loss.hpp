#pragma once

#include "data/design.hpp"
#include "data/loss.hpp"
#include "math/function.hpp"
#include "math/random.hpp"

namespace hdlab::regression {

// f(x) = the mean of ℓ over the design's rows + (ridge/2)‖x‖²
std::unique_ptr<Function> meanLoss(std::shared_ptr<Design> design, const Model& model, Shape shape);

// The same over `size` rows, which each run draws anew, with replacement, for every evaluation.
std::unique_ptr<Function> minibatchLoss(std::shared_ptr<Design> design, const Model& model,
                                        std::span<const RunIdentity> runs, int size);

}  // namespace hdlab::regression
