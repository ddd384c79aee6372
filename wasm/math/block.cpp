#include "math/block.hpp"

#include <cmath>

namespace hdlab {
namespace {

template <class Combine>
void fold(Shape shape, Block& terms, Lanes& result, Combine combine) {
  double* lower = terms.data();
  const int width = shape.width;
  if (shape.dimension == 1) {
    for (int lane = 0; lane < width; ++lane) shape.set(result, lane, lower[lane]);
    return;
  }
  for (int left = shape.dimension; left > 1; left = (left + 1) / 2) {
    const int count = left / 2 * width;
    const double* upper = lower + (left + 1) / 2 * width;
    double* out = left == 2 ? result.data() : lower;
    int at = 0;
    for (; at + 1 < count; at += 2) store(out + at, combine(load<Pack>(lower + at), load<Pack>(upper + at)));
    if (at == count) continue;
    const Pack last = combine(splat<Pack>(lower[at]), splat<Pack>(upper[at]));
    if (left == 2) {
      store(out, last);
    } else {
      out[at] = last[0];
    }
  }
}

}  // namespace

Block Shape::repeat(const Point& point) const {
  Block block(size());
  for (int index = 0; index < width; ++index) lane(block, index) = point;
  return block;
}

void sumCoordinates(Shape shape, Block& terms, Lanes& sums) {
  fold(shape, terms, sums, [](Pack a, Pack b) { return a + b; });
}

void maxCoordinate(Shape shape, Block& terms, Lanes& maxima) {
  fold(shape, terms, maxima, [](Pack a, Pack b) { return a < b ? b : a; });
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
