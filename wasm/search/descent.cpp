#include "search/descent.hpp"

#include <cmath>

#include "math/bracket.hpp"
#include "math/inverse_hessian.hpp"

namespace hdlab {
namespace {

constexpr int kHistory = 6;

// The lowest point found along the unit vector u. Values within `slack` count as equal.
Sample searchLine(const Field& field, const Sample& from, const Point& u, double step, double slack) {
  const double firstSlope = dot(from.gradient, u);
  const double shortest = 1e-17 * lengthOf(from.x) + 1e-200;
  Bracket bracket;
  Sample best = from;
  for (int trials = 0; trials < 60 && step * bracket.trial > shortest && step * bracket.low < kFarthest;
       ++trials) {
    Sample trial = field(along(from.x, step * bracket.trial, u));
    const double slope = dot(trial.gradient, u);
    const bool lower = trial.value <= best.value + slack && !std::isnan(slope);
    if (lower) best = std::move(trial);
    if (lower && (std::abs(slope) <= -0.2 * firstSlope || best.value == -kInfinity)) break;
    bracket.narrow(lower && slope < 0);
    if (bracket.isClosed(1e-6)) break;
  }
  return best;
}

}  // namespace

Sample descend(const Field& field, const Point& start, DescentLimits limits) {
  Sample here = field(start);
  const Shape shape{1, static_cast<int>(start.size())};
  InverseHessian memory(shape, shape.lanes(kHistory));
  double stride = limits.firstStep;
  for (int iteration = 0; iteration < limits.iterations && std::isfinite(here.value); ++iteration) {
    Point step = scaled(-1, here.gradient);
    memory.multiply(step);
    const Point direction = unit(step);
    Sample next = dot(here.gradient, direction) < 0
                      ? searchLine(field, here, direction, memory.isEmpty(0) ? stride : lengthOf(step),
                                   1e-14 * std::abs(here.value))
                      : here;
    const Point move = along(next.x, -1, here.x);
    const double moved = lengthOf(move);
    if (!(moved > 0)) {
      if (memory.isEmpty(0)) break;
      memory.forget(0);
      continue;
    }
    stride = moved;
    memory.remember(move, along(next.gradient, -1, here.gradient));
    const bool settled = std::abs(here.value - next.value) < limits.settled * std::abs(next.value);
    here = std::move(next);
    if (settled || lengthOf(here.x) >= kFarthest) break;
  }
  return here;
}

}  // namespace hdlab
