#include "analysis/theory/conjugate.hpp"

#include <span>

#include "catalog/objective/objective.hpp"
#include "search/descent.hpp"

namespace hdlab::theory {

Sample conjugateAt(const Bowl& f, const Point& p, double reach) {
  const Field tilted = [&](const Point& x) {
    const Sample sample = f.at(x);
    return Sample{x, sample.value - dot(p, x), along(sample.gradient, -1, p)};
  };
  Sample best = descend(tilted, scaled(0, p), {std::max(searchIterations(f.dimension()), 2), reach, 1e-9});
  best.value = lengthOf(best.x) >= kFarthest ? kInfinity : -best.value;
  if (best.value < f.floor()) best.value = kNaN;
  return best;
}

Profile conjugateProfile(const Bowl& f, const std::vector<Point>& directions) {
  Profile profile;
  // Where a search is costly, only an axis and a diagonal.
  const std::size_t count = searchIterations(f.dimension()) > 0 ? directions.size() : 2;
  for (const Point& u : std::span(directions).first(count)) {
    double reach = 1;
    double stretch = 1;
    double value = 0;
    for (int at = 0; at < kRadiusCount; ++at) {
      // A convex function that is infinite at p stays so beyond it.
      if (value != kInfinity) {
        const Sample best = conjugateAt(f, scaled(kRadii[at], u), reach * stretch);
        value = best.value;
        const double length = value > 0 ? lengthOf(best.x) : reach;
        stretch = at > 0 ? length / reach : 1;
        reach = length;
      }
      profile.include(at, value);
    }
  }
  // Where one direction is hidden by rounding, it is the least.
  for (int at = 0; at < kRadiusCount; ++at) {
    if (!(profile.greatest[at] > 0)) profile.least[at] = kNaN;
  }
  return profile;
}

double climbConjugateRatio(const Bowl& f, const Bowl& k, const Point& x, const Point& p) {
  const int d = f.dimension();
  const double sign = dot(x, p) < 0 ? -1 : 1;
  const Sample partner = conjugateAt(f, scaled(sign, p), lengthOf(x));
  const double xScale = lengthOf(partner.x);
  const double pScale = lengthOf(p);
  const auto joined = [d](const Point& head, const Point& tail) {
    Point both(2 * d);
    std::copy_n(tail.data(), d, std::copy_n(head.data(), d, both.data()));
    return both;
  };
  // Minus the ratio, at (x/xScale, p/pScale).
  const Field loss = [&](const Point& both) {
    const Sample u = f.at(scaled(xScale, pointFrom(both.data(), d)));
    const Sample v = k.at(scaled(pScale, pointFrom(both.data() + d, d)));
    const bool resolved = u.value >= f.floor() && v.value >= k.floor();
    const double ratio = (sign * dot(u.x, v.x) - u.value) / v.value;
    return Sample{both, resolved ? -ratio : kNaN,
                  joined(scaled(xScale / v.value, along(u.gradient, -sign, v.x)),
                         scaled(pScale / v.value, along(scaled(ratio, v.gradient), -sign, u.x)))};
  };
  // A diagonal is often a saddle of the ratio, so the start is bent off it.
  const Point start = joined(unit(partner.x * alternating(d, 1.1, 0.9)), unit(p));
  return -descend(loss, start, {std::max(2 * searchIterations(d), 10), 0.1, 1e-9}).value;
}

}  // namespace hdlab::theory
