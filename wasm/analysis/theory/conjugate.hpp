// The convex conjugate f_c*(p) = sup over x of ⟨p, x⟩ - f_c(x), by numerical ascent. An ascent that stops
// short, or at a local maximum of a non-convex f, gives too small a value.
#pragma once

#include "analysis/theory/growth.hpp"

namespace hdlab::theory {

// The value, and the x that attains it. The value is +∞ where the ascent runs away, and NaN where rounding
// hides it. `reach` is a guess at ‖x‖.
Sample conjugateAt(const Bowl& f, const Point& p, double reach = 1);

Profile conjugateProfile(const Bowl& f, const std::vector<Point>& directions);

// The greatest (|⟨p, x⟩| - f_c(x))/k(p) found from one p, which is at most the greatest
// max(f_c*(p), f_c*(-p))/k(p). The given x picks the sign of p and a first scale.
double climbConjugateRatio(const Bowl& f, const Bowl& k, const Point& x, const Point& p);

}  // namespace hdlab::theory
