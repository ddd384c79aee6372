#pragma once

#include "analysis/view/landscape.hpp"

namespace hdlab {

// H over a rectangle of (xᵢ, pᵢ), with the other coordinates of x at the minimizer (else the origin) and
// those of p at 0. Empty for a method without momentum.
Grid phaseGrid(const Experiment& experiment, int method, int coordinate, const Extent& extent);

}  // namespace hdlab
