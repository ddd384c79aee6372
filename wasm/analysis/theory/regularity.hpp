// Searches for points at which one function is not convex, not least at its centre, or not smooth.
// A witness's point is its x, for k too.
#pragma once

#include "analysis/theory/finding.hpp"
#include "analysis/theory/growth.hpp"

namespace hdlab::theory {

// A violation has two witnesses: the function at the second lies below its tangent at the first, by `ratio`.
Finding checkConvex(const Bowl& bowl, const Growth& growth);

// Whether the centre is the one lowest point. A witness's `ratio` is its height above the centre.
Finding checkLeastAtCentre(const Bowl& bowl, const Growth& growth);

struct Smoothness {
  Finding once;   // differentiable everywhere
  Finding twice;  // twice differentiable away from the centre
};

// The witnesses close in on a point, and `ratio` is the curvature between them and it.
Smoothness checkSmooth(const Bowl& bowl);

// Whether the last ratios of a sequence rise steadily to a record. Those of a bounded one level off.
bool growsWithoutBound(const std::vector<Witness>& sequence);

}  // namespace hdlab::theory
