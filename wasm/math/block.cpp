#include "math/block.hpp"

#include <cmath>

#include "math/elementwise.hpp"

namespace hdlab {
namespace {

constexpr int kFewTerms = 12;

// Folds down to one term, or to two in a block of one lane.
template <class Combine>
[[gnu::noinline]] void foldHalves(Shape shape, double* terms, double* out, Combine combine) {
  const auto rule = [=](Pack& to, Pack lower, Pack upper) { to = combine(lower, upper); };
  const int width = shape.width;
  int left = shape.dimension;
  if (left == 1) return forEach(shape, [](Pack& to, Pack from) { to = from; }, Written{out}, Read{terms});
  for (; left > (width == 1 ? kFewTerms : 1); left = (left + 1) / 2) {
    forEach({width, left / 2}, rule, Written{left == 2 ? out : terms}, Read{terms},
            Read{terms + (left + 1) / 2 * width});
  }
  // A lone lane's last few terms go one by one, as a pack that straddles two recent writes must wait for
  // both.
  for (; left > 2; left = (left + 1) / 2) {
    for (int at = 0; at < left / 2; ++at) terms[at] = combine(terms[at], terms[(left + 1) / 2 + at]);
  }
}

template <class Combine>
HDLAB_INLINE void fold(Shape shape, Block& terms, Lanes& result, Combine combine) {
  if (shape.width > 1 || shape.dimension > 2) foldHalves(shape, terms.data(), result.data(), combine);
  if (shape.width == 1)
    store(result.data(), splat<Pack>(shape.dimension == 1 ? terms[0] : combine(terms[0], terms[1])));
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
