#include "math/power.hpp"

#include <bit>
#include <cmath>

#include "math/elementary.hpp"
#include "math/elementwise.hpp"

namespace hdlab {
namespace {

using Route = Power::Route;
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

// Each rule gives v^|e| for v ≥ 0.
constexpr auto kSame = [](auto v, auto...) { return v; };
constexpr auto kSquare = [](auto v, auto...) { return v * v; };
constexpr auto kCube = [](auto v, auto...) { return v * v * v; };
constexpr auto kCubeRoot = [](auto v, auto...) { return cubeRoot(v); };
constexpr auto kWhole = []<class V>(V v, int whole, auto...) {
  return timesWholePower(splat<V>(constant<1.0>), v, whole);
};
constexpr auto kThirds = [](auto v, int whole, int twelfths, const double*) {
  const auto root = cubeRoot(v);
  return timesWholePower(twelfths == 4 ? root : root * root, v, whole);
};
constexpr auto kQuarters = [](auto v, int whole, int twelfths, const double*) {
  const auto root = squareRoot(v);
  if (twelfths == 6) return timesWholePower(root, v, whole);
  const auto fourth = squareRoot(root);
  return timesWholePower(twelfths == 3 ? fourth : root * fourth, v, whole);
};
constexpr auto kGeneral = []<class V>(V v, int, int, const double* exponents) {
  return positivePower(v, load<V>(exponents));
};

template <const auto& rule>
[[gnu::flatten]] void raise(const Route& route, const Lanes& magnitudes, const Block& x, Block& out,
                            std::uint64_t keptSign) {
  const double* exponents = magnitudes.data();
  const int last = static_cast<int>(magnitudes.size()) - 1;
  transform(x, out, [=, whole = route.whole, twelfths = route.twelfths](auto v, int at) {
    return fromBits(bitsOf(rule(magnitude(v), whole, twelfths, exponents + (at & last))) |
                    (bitsOf(v) & keptSign));
  });
}

Route::Kernel kernelFor(int twelfths) {
  if (twelfths == 12) return raise<kSame>;
  if (twelfths == 24) return raise<kSquare>;
  if (twelfths == 36) return raise<kCube>;
  if (twelfths == 4) return raise<kCubeRoot>;
  if (twelfths % 12 == 0) return raise<kWhole>;
  if (twelfths % 4 == 0) return raise<kThirds>;
  return twelfths % 3 == 0 ? raise<kQuarters> : nullptr;
}

Route routeFor(double exponent) {
  const double twelfths = std::abs(exponent) * 12;
  const double nearest = std::round(twelfths);
  if (nearest <= 12 * kLargestWhole && std::abs(twelfths - nearest) <= 2e-15 * nearest) {
    const int count = static_cast<int>(nearest);
    if (const Route::Kernel kernel = kernelFor(count)) return {kernel, count / 12, count % 12, exponent < 0};
  }
  return {raise<kGeneral>, -1, -1, exponent < 0};
}

}  // namespace

[[gnu::cold]] Power::Power(const Lanes& exponent)
    : first_(routeFor(exponent[0])), magnitudes_(std::max<Eigen::Index>(exponent.size(), kWidePackSize)) {
  for (Eigen::Index at = 0; at < magnitudes_.size(); ++at) {
    magnitudes_[at] = std::abs(exponent[at % exponent.size()]);
  }
  groupOfLane_.reserve(exponent.size());
  for (const double value : exponent) {
    const Route route = routeFor(value);
    const auto known = std::ranges::find(groups_, route, &Group::route);
    groupOfLane_.push_back(static_cast<int>(known - groups_.begin()));
    if (known == groups_.end()) groups_.push_back({route});
  }
  uniform_ = groups_.size() == 1 && !first_.negative;
}

[[gnu::cold]] void Power::formGroups(int size) {
  const int lastLane = static_cast<int>(groupOfLane_.size()) - 1;
  for (Group& group : groups_) group.places.clear();
  for (int at = 0; at < size; ++at) groups_[groupOfLane_[at & lastLane]].places.push_back(at);
  for (Group& group : groups_) {
    const int count = static_cast<int>(group.places.size());
    group.values.resize(count);
    group.magnitudes = Lanes::Ones(static_cast<int>(std::bit_ceil(count + 1U)));
    for (int at = 0; at < count; ++at) group.magnitudes[at] = magnitudes_[group.places[at] & lastLane];
  }
  groupedSize_ = size;
}

void Power::applyEachRoute(const Block& x, Block& out, std::uint64_t keptSign) {
  const auto follow = [=](const Route& route, const Lanes& magnitudes, const Block& from, Block& to) {
    route.kernel(route, magnitudes, from, to, keptSign);
    if (route.negative) transform(to, to, [](auto v, int) { return splat<decltype(v)>(constant<1.0>) / v; });
  };
  if (groups_.size() == 1) return follow(first_, magnitudes_, x, out);
  if (groupedSize_ != x.size()) formGroups(static_cast<int>(x.size()));
  for (Group& group : groups_) {
    double* value = group.values.data();
    for (const int place : group.places) *value++ = x[place];
    follow(group.route, group.magnitudes, group.values, group.values);
    value = group.values.data();
    for (const int place : group.places) out[place] = *value++;
  }
}

}  // namespace hdlab
