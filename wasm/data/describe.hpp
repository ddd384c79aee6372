// What the page and the command line show of a regression.
#pragma once

#include "data/solutions.hpp"

namespace hdlab::regression {

// JSON, in the shape of `Design` in web/lab/runs/regression.ts. It starts no search for f*.
std::string describeDesign(const Problem& problem);

// (y, ⟨a, x⟩) for up to 2,000 rows from all over the table, with both labels among them. A label's y is ±1.
std::vector<double> fitAt(Design& design, std::span<const double> x);

}  // namespace hdlab::regression
