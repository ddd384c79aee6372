#include "data/loss.hpp"

#include "math/elementary.hpp"
#include "math/elementwise.hpp"

namespace hdlab::regression {
namespace {

Shape flat(const Block& block) { return {1, static_cast<int>(block.size())}; }

// With e = exp(-|z|): ℓ = max(-z, 0) + log(1 + e), and ℓ' = -1/(1 + exp z). Neither can overflow.
// Writes ℓ' and, unless `es` is null, e.
[[gnu::flatten, gnu::noinline]] void logisticSlopes(const Block& z, Block& slopes, double* es) {
  const int size = static_cast<int>(z.size());
  transform(z, slopes, [=]<class V>(V v, int at) {
    const V e = exponential(-magnitude(v));
    if (es != nullptr) at + 1 < size ? store(es + at, e) : store(es + at, e[0]);
    const auto one = splat<V>(constant<1.0>);
    return (v > V{} ? e : one) / (-one - e);
  });
}

[[gnu::flatten, gnu::noinline]] void logarithmsOnePlus(Block& values) {
  transform(values, values, [](auto e, int) { return logarithmOnePlus(e); });
}

void logistic(const Block& z, Block& slopes, Block* values) {
  logisticSlopes(z, slopes, values == nullptr ? nullptr : values->data());
  if (values == nullptr) return;
  logarithmsOnePlus(*values);
  forEach(flat(z), [](Pack& value, Pack v) { value = atLeast(-v, 0) + value; }, updated(*values), z);
}

// Σ log(1 + e) = log Π(1 + e) takes one logarithm. A product is held as its excess over 1, which keeps the
// digits of a small e: (1 + a)(1 + b) - 1 = a + b (1 + a). The rows fold in halves, as in `sumCoordinates`.
void logisticSum(Shape shape, int present, Block& z, Block& slopes, Block& excess, Lanes& sums) {
  const int width = shape.width;
  logisticSlopes(z, slopes, excess.data());
  const auto one = splat<Pack>(constant<1.0>);
  for (int left = present; left > 1; left = (left + 1) / 2) {
    forEach(
        {width, left / 2}, [=](Pack& a, Pack b) { a += b * (one + a); }, updated(excess),
        read(excess, (left + 1) / 2 * width));
  }
  forEach(flat(z), [](Pack& v) { v = atMost(v, 0); }, updated(z));
  sumCoordinates({width, present}, z, sums);
  for (int lane = 0; lane < width; lane += 2) {
    const Pack product = width == 1 ? splat<Pack>(excess[0]) : load<Pack>(&excess[lane]);
    store(&sums[lane], logarithmOnePlus(product) - load<Pack>(&sums[lane]));
  }
}

}  // namespace

Loss::Loss(const Model& model) : kind_(model.loss), power_(model.power), slope_(model.power - 1) {}

void Loss::evaluate(const Block& z, Block& slopes, Block* values) {
  if (kind_ == LossKind::kLogistic) return logistic(z, slopes, values);
  if (kind_ == LossKind::kPower) {
    slope_.withSign(z, slopes);
    if (values == nullptr) return;
    const int width = static_cast<int>(power_.size());
    return forEach(
        {width, static_cast<int>(z.size()) / width},
        [](Pack& value, Pack v, Pack slope, Pack m) { value = slope * v / m; }, written(*values), z, slopes,
        PerLane{power_.data()});
  }
  // The squared loss is Huber's with no limit on the slope s; both are s (z - s/2).
  const double limit = kind_ == LossKind::kHuber ? 1 : kInfinity;
  forEach(flat(z), [=](Pack& s, Pack v) { s = atMost(atLeast(v, -limit), limit); }, written(slopes), z);
  if (values == nullptr) return;
  forEach(
      flat(z), [half = constant<0.5>](Pack& value, Pack v, Pack s) { value = s * (v - half * s); },
      written(*values), z, slopes);
}

void Loss::evaluateSum(Shape shape, int present, Block& z, Block& slopes, Block& work, Lanes& sums) {
  if (kind_ == LossKind::kLogistic) return logisticSum(shape, present, z, slopes, work, sums);
  evaluate(z, slopes, &work);
  std::fill(work.data() + present * shape.width, work.data() + work.size(), 0.0);
  sumCoordinates(shape, work, sums);
}

}  // namespace hdlab::regression
