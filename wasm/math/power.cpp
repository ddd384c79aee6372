#include "math/power.hpp"

#include <cmath>

#include "math/elementary.hpp"

namespace hdlab {
namespace {

constexpr int kLargestWhole = 32;

// factor · base^n, by squaring
template <class V>
HDLAB_INLINE V timesWholePower(V factor, V base, int n) {
  while (n != 0) {
    if ((n & 1) != 0) factor *= base;
    n >>= 1;
    if (n != 0) base *= base;
  }
  return factor;
}

}  // namespace

Power::Route Power::routeFor(double exponent) {
  const bool negative = exponent < 0;
  const double twelfths = std::abs(exponent) * 12;
  const double nearest = std::round(twelfths);
  const bool simple = nearest <= 12 * kLargestWhole && std::abs(twelfths - nearest) <= 2e-15 * nearest;
  if (!simple) return {0, kGeneral, negative};
  const int count = static_cast<int>(nearest);
  if (count % 3 != 0 && count % 4 != 0) return {0, kGeneral, negative};
  return {count / 12, count % 12, negative};
}

Power::Power(const Lanes& exponent) : magnitudes_(std::max<Eigen::Index>(exponent.size(), kWidePackSize)) {
  for (Eigen::Index at = 0; at < magnitudes_.size(); ++at) {
    magnitudes_[at] = std::abs(exponent[at % exponent.size()]);
  }
  for (const double value : exponent) {
    const Route route = routeFor(value);
    const auto known = std::find(routes_.begin(), routes_.end(), route);
    routeOfLane_.push_back(static_cast<int>(known - routes_.begin()));
    if (known == routes_.end()) routes_.push_back(route);
  }
}

void Power::apply(const Block& x, Block& out, std::uint64_t keptSign) {
  if (routes_.size() == 1) {
    follow(routes_[0], x, out, keptSign);
  } else {
    applyMixed(x, out, keptSign);
  }
}

void Power::applyMixed(const Block& x, Block& out, std::uint64_t keptSign) {
  const int width = static_cast<int>(routeOfLane_.size());
  const Shape shape{width, static_cast<int>(x.size()) / width};
  input_ = x;
  output_.resize(x.size());
  for (int route = 0; route < static_cast<int>(routes_.size()); ++route) {
    follow(routes_[route], input_, route == 0 ? out : output_, keptSign);
    for (int lane = 0; lane < width && route > 0; ++lane) {
      if (routeOfLane_[lane] == route) shape.lane(out, lane) = shape.lane(output_, lane);
    }
  }
}

void Power::follow(const Route& route, const Block& x, Block& out, std::uint64_t keptSign) const {
  const auto raise = [&](auto ofMagnitude) {
    transform(x, out, [=](auto v, int at) __attribute__((always_inline)) {
      return fromBits(bitsOf(ofMagnitude(magnitude(v), at)) | (bitsOf(v) & keptSign));
    });
  };
  const int n = route.whole;
  const int twelfths = route.twelfths;
  if (twelfths == kGeneral) {
    const double* exponents = magnitudes_.data();
    const int last = static_cast<int>(magnitudes_.size()) - 1;
    raise([=]<class V>(V v, int at) { return positivePower(v, load<V>(exponents + (at & last))); });
  } else if (twelfths == 0 && n == 3) {
    raise([](auto v, int) { return v * v * v; });
  } else if (twelfths == 0) {
    raise([=]<class V>(V v, int) { return timesWholePower(splat<V>(1.0), v, n); });
  } else if (twelfths == 4 && n == 0) {
    raise([](auto v, int) { return cubeRoot(v); });
  } else if (twelfths % 4 == 0) {
    raise([=](auto v, int) {
      const auto root = cubeRoot(v);
      return timesWholePower(twelfths == 4 ? root : root * root, v, n);
    });
  } else {
    raise([=](auto v, int) {
      const auto root = squareRoot(v);
      if (twelfths == 6) return timesWholePower(root, v, n);
      const auto fourth = squareRoot(root);
      return timesWholePower(twelfths == 3 ? fourth : root * fourth, v, n);
    });
  }
  if (route.negative) out = 1 / out;
}

}  // namespace hdlab
