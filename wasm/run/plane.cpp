#include "run/plane.hpp"

#include <cmath>

#include "catalog/objective/objective.hpp"
#include "catalog/penalty/penalty.hpp"
#include "catalog/start/start.hpp"

namespace hdlab {
namespace {

// `offset` where `mask` is 1, with its largest entry scaled to 1; all ones if it is 0 there.
Point axisAlong(const Point& offset, const Point& mask) {
  const Point part = offset * mask;
  Eigen::Index largest = 0;
  const double size = part.abs().maxCoeff(&largest);
  return size > 0 && std::isfinite(size) ? Point(part / part[largest]) : mask;
}

}  // namespace

Plane::Plane(const Experiment& experiment, int across, int up) {
  const int dimension = experiment.dimension();
  const Objective objective = makeObjective(experiment.settings(1).child("objective"));
  const auto penalty = penaltyOf(experiment.settings(1));
  Point start = firstStart(experiment.settings(1), objective.start);
  if (penalty) start = penalty->prox(start, 0);
  Point centre = objective.minimizers.empty() ? Point::Zero(dimension) : objective.minimizers[0];

  if (std::min(across, up) >= 0 && std::max(across, up) < dimension) {
    centre = start;
    u_ = v_ = Point::Zero(dimension);
    u_[across] = v_[up] = 1;
  } else {
    u_ = axisAlong(start - centre, alternating(dimension, 1, 0));
    v_ = axisAlong(start - centre, alternating(dimension, 0, 1));
  }
  uSquared_ = sumOf(u_.square());
  vSquared_ = std::max(1.0, sumOf(v_.square()));
  base_ = centre - sumOf(centre * u_) / uSquared_ * u_ - sumOf(centre * v_) / vSquared_ * v_;

  Lanes height = Lanes::Zero(2);
  Block gradient(dimension);
  if (dimension == 1) objective.function->evaluate(start, gradient, &height);
  if (penalty) height += penalty->value(start);
  start_ = project(start, height[0] - baselineOf(objective)[0]);
  for (const Point& minimizer : objective.minimizers) {
    // Where f* is not known, the graph is that of f itself.
    Block gradient(dimension);
    Lanes height = Lanes::Zero(2);
    if (std::isnan(objective.minimum[0])) objective.function->evaluate(minimizer, gradient, &height);
    minimizers_.push_back(project(minimizer, height[0]));
  }
}

Plane::Plane(const Point& centre, Point u, Point v)
    : u_(std::move(u)), v_(std::move(v)), uSquared_(1), vSquared_(1) {
  base_ = centre - sumOf(centre * u_) * u_ - sumOf(centre * v_) * v_;
}

PlanePoint Plane::project(const Point& x, double gap) const {
  if (x.size() <= 2) return {x[0], x.size() == 2 ? x[1] : gap};
  return {sumOf(x * u_) / uSquared_, sumOf(x * v_) / vSquared_};
}

bool Plane::isUniform() const { return (u_ + v_ == 1).all() && (base_.abs() < 1e-12).all(); }

}  // namespace hdlab
