#include "analysis/theory/level_set.hpp"

#include <cmath>

namespace hdlab::theory {
namespace {

// Newton's method on log axes, where a power is a straight line, kept within a bracket.
void moveAlongRay(const Bowl& bowl, Sample& point, double level) {
  const Point first = point.x;
  double low = -200;
  double high = 200;
  double logScale = 0;
  for (int trials = 0; trials < 40 && level >= bowl.floor(); ++trials) {
    const double excess = logOf(point.value / level);
    if (std::abs(excess) < 1e-4) return;
    (point.value < level ? low : high) = logScale;
    logScale -= excess * point.value / dot(point.gradient, point.x);
    if (!(logScale > low && logScale < high)) logScale = (low + high) / 2;
    point = bowl.at(scaled(expOf(logScale), first));
  }
  point.value = kNaN;
}

}  // namespace

LevelSet moveToLevel(const Bowl& bowl, LevelSet points, double level) {
  for (Sample& point : points) {
    if (!std::isnan(point.value)) moveAlongRay(bowl, point, level);
  }
  return points;
}

// The step shrinks until it stays near the point's level: across a narrow valley, one that is short beside
// ‖x‖ would still measure the curvature far up the wall.
double curvatureAlong(const Bowl& bowl, const Sample& point, const Point& v) {
  const double length = lengthOf(v);
  if (length == 0) return 0;
  double step = 1e-3 * lengthOf(point.x) / length;
  for (int trials = 0; trials < 5; ++trials, step *= 1e-2) {
    const Sample beside = bowl.at(along(point.x, step, v));
    if (beside.value < 2 * point.value) return dot(along(beside.gradient, -1, point.gradient), v) / step;
  }
  return kNaN;
}

}  // namespace hdlab::theory
