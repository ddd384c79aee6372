#pragma once

#include <functional>

#include "math/block.hpp"

namespace hdlab {

// How well a model fits some of its table's rows: their mean loss without the ridge, or the share of them
// that get the right label.
struct FitScore {
  bool heldOut;
  bool accuracy;
};

// Writes one score for each run of a block.
using Scorer = std::function<void(const Block& x, Lanes& scores)>;

}  // namespace hdlab
