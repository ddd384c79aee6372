#include "math/block.hpp"

#include <cmath>

#include "math/elementwise.hpp"

namespace hdlab {
namespace {

constexpr int kFewTerms = 12;

template <class Combine>
HDLAB_INLINE void fold(Shape shape, Block& terms, Lanes& result, Combine combine) {
  const auto rule = [=](Pack& out, Pack lower, Pack upper) { out = combine(lower, upper); };
  double* lower = terms.data();
  double* out = result.data();
  const int width = shape.width;
  int left = shape.dimension;
  // A lone lane's last few terms go one by one, as a pack that straddles two recent writes must wait for
  // both.
  for (; left > (width == 1 ? kFewTerms : 1); left = (left + 1) / 2) {
    forEach({width, left / 2}, rule, Written{left == 2 ? out : lower}, Read{lower},
            Read{lower + (left + 1) / 2 * width});
  }
  if (width > 1) {
    if (shape.dimension == 1) forEach(shape, [](Pack& to, Pack from) { to = from; }, Written{out}, terms);
    return;
  }
  for (; left > 2; left = (left + 1) / 2) {
    for (int at = 0; at < left / 2; ++at) lower[at] = combine(lower[at], lower[(left + 1) / 2 + at]);
  }
  store(out, splat<Pack>(left == 1 ? lower[0] : combine(lower[0], lower[1])));
}

}  // namespace

Block Shape::repeat(const Point& point) const {
  Block block(size());
  for (int index = 0; index < width; ++index) lane(block, index) = point;
  return block;
}

void sumCoordinates(Shape shape, Block& terms, Lanes& sums) {
  fold(shape, terms, sums, [](auto a, auto b) { return a + b; });
}

void maxCoordinate(Shape shape, Block& terms, Lanes& maxima) {
  fold(shape, terms, maxima, [](auto a, auto b) { return a < b ? b : a; });
}

double sumOf(Point terms) {
  const Shape shape{1, static_cast<int>(terms.size())};
  Lanes sum = shape.lanes();
  sumCoordinates(shape, terms, sum);
  return sum[0];
}

double lengthOf(const Point& point) {
  if (point.hasNaN()) return kNaN;
  const double largest = point.abs().maxCoeff();
  if (largest == 0 || largest == kInfinity) return largest;
  return largest * std::sqrt(sumOf((point / largest).square()));
}

}  // namespace hdlab
