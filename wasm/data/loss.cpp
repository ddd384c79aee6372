#include "data/loss.hpp"

#include "math/elementary.hpp"
#include "math/elementwise.hpp"

namespace hdlab::regression {
namespace {

Shape flat(const Block& block) { return {1, static_cast<int>(block.size())}; }

// With e = exp(-|z|): ℓ = max(-z, 0) + log(1 + e), and ℓ' = -1/(1 + exp z). Neither can overflow.
[[gnu::flatten]] void logistic(const Block& z, Block& slopes, Block* values) {
  transform(z, slopes, [](auto v, int) { return exponential(-magnitude(v)); });
  if (values != nullptr) {
    transform(slopes, *values, [](auto e, int) { return logarithmOnePlus(e); });
    forEach(flat(z), [](Pack& value, Pack v) { value = atLeast(-v, 0) + value; }, updated(*values), z);
  }
  const auto one = splat<Pack>(constant<1.0>);
  forEach(flat(z), [=](Pack& e, Pack v) { e = (v > 0 ? e : one) / (-one - e); }, updated(slopes), z);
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

}  // namespace hdlab::regression
