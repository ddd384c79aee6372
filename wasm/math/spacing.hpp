#pragma once

#include <vector>

namespace hdlab {

// `count` numbers from `from` to `to`, both included, evenly spaced on a linear or a log scale.
// One within rounding of a short decimal is that decimal: 0.01, not 0.010000000000000002.
std::vector<double> evenlySpaced(double from, double to, int count, bool logarithmic);

}  // namespace hdlab
