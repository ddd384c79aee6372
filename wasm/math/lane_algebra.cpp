#include "math/lane_algebra.hpp"

#include <cmath>

#include "math/elementwise.hpp"

namespace hdlab {

void LaneAlgebra::dot(const Block& a, const Block& b, Lanes& out) {
  forEach(shape_, [](Pack& term, Pack u, Pack v) { term = u * v; }, written(terms_), a, b);
  sumCoordinates(shape_, terms_, out);
}

void LaneAlgebra::largest(const Block& a, Lanes& out) {
  const auto infinity = splat<Pack>(constant<kInfinity>);
  forEach(
      shape_, [=](Pack& term, Pack v) { term = magnitude(v) < infinity ? magnitude(v) : infinity; },
      written(terms_), a);
  maxCoordinate(shape_, terms_, out);
}

void LaneAlgebra::largestDifference(const Block& a, const Block& b, Lanes& out) {
  terms_ = a - b;
  largest(terms_, out);
}

void LaneAlgebra::length(const Block& a, Lanes& out) {
  constexpr double kLeastSafe = 1e-140;
  dot(a, a, out);
  out = out.sqrt();
  const auto isExtreme = [](double length) { return length < kLeastSafe || length == kInfinity; };
  if (std::none_of(out.begin(), out.end(), isExtreme)) return;
  largest(a, largest_);
  terms_ = (a / shape_.spread(largest_)).square();
  sumCoordinates(shape_, terms_, scaledSum_);
  for (int lane = 0; lane < out.size(); ++lane) {
    if (isExtreme(out[lane]) && largest_[lane] > 0) out[lane] = largest_[lane] * std::sqrt(scaledSum_[lane]);
  }
}

void LaneAlgebra::normalize(Block& a, Lanes& size) {
  largest(a, size);
  for (double& value : size) value = std::max(value, kLeastNormal);
  a /= shape_.spread(size);
}

void LaneAlgebra::addScaled(const Block& base, const Lanes& factor, const Block& direction,
                            Block& out) const {
  forEach(
      shape_, [](Pack& sum, Pack from, Pack scale, Pack along) { sum = from + scale * along; }, written(out),
      base, shape_.spread(factor), direction);
}

void LaneAlgebra::copyWhere(const Lanes& mask, const Eigen::ArrayXd& from, Eigen::ArrayXd& to) {
  const int size = static_cast<int>(to.size());
  const int last = static_cast<int>(mask.size()) - 1;
  const double* chosen = mask.data();
  const double* source = from.data();
  double* target = to.data();
  for (int at = 0; at + 1 < size; at += 2) {
    store(target + at,
          load<Pack>(chosen + (at & last)) > Pack{} ? load<Pack>(source + at) : load<Pack>(target + at));
  }
  if (size % 2 != 0 && chosen[0] > 0) target[size - 1] = source[size - 1];
}

bool anyLane(const Lanes& mask) {
  return std::any_of(mask.begin(), mask.end(), [](double value) { return value > 0; });
}

}  // namespace hdlab
