// What the page and the command line show of a regression.
#pragma once

#include "data/solutions.hpp"

namespace hdlab::regression {

struct DesignInfo {
  std::vector<std::string> coordinates;  // "age", "colour = red", "intercept"
  int rowsUsed, rowsDropped, rowsHeldOut;
  std::vector<std::string> identifiers;  // the columns of names or ids that are not among the features
  std::optional<std::vector<std::string>> labels;  // for the logistic loss; two count as -1 and +1
  // Once it is solved, there is one of these two.
  std::optional<bool> uniqueMinimizer;
  std::optional<std::string_view> whyNoMinimum;
};

// It starts no search for f*.
DesignInfo describeDesign(const Problem& problem);

// Up to `most` rows from all over the design, with a rare label of two among them.
std::vector<int> rowsShown(const Design& design, std::int64_t most);

// (y, ⟨a, x⟩) for up to 2,000 rows from all over the table, with both labels among them. A label's y is ±1.
std::vector<double> fitAt(Design& design, std::span<const double> x);

}  // namespace hdlab::regression
