#include "regression/loss.hpp"

#include "math/elementary.hpp"

namespace hdlab::regression {
namespace {

// out[i] = kernel(z[i], other[i], i) a pack at a time. Sizes are even.
template <class Kernel>
HDLAB_INLINE void combine(const Block& z, const Block& other, Block& out, Kernel kernel) {
  const double* first = z.data();
  const double* second = other.data();
  double* to = out.data();
  for (int at = 0, size = static_cast<int>(z.size()); at < size; at += 2)
    store(to + at, kernel(load<Pack>(first + at), load<Pack>(second + at), at));
}

// With e = exp(-|z|): ℓ = max(-z, 0) + log(1 + e), and ℓ' = -1/(1 + exp z). Neither can overflow.
void logistic(const Block& z, Block& slopes, Block* values) {
  combine(z, z, slopes, [](Pack v, Pack, int) { return exponential(-magnitude(v)); });
  if (values != nullptr)
    combine(z, slopes, *values, [](Pack v, Pack e, int) { return atLeast(-v, 0) + logarithmOnePlus(e); });
  combine(z, slopes, slopes, [](Pack v, Pack e, int) { return (v > 0 ? e : splat<Pack>(1.0)) / (-1 - e); });
}

}  // namespace

Loss::Loss(const Model& model) : kind_(model.loss), power_(model.power), slope_(model.power - 1) {}

void Loss::evaluate(const Block& z, Block& slopes, Block* values) {
  if (kind_ == LossKind::kLogistic) return logistic(z, slopes, values);
  if (kind_ == LossKind::kPower) {
    slope_.withSign(z, slopes);
    const double* power = power_.data();
    const int last = static_cast<int>(power_.size()) - 1;
    if (values == nullptr) return;
    return combine(z, slopes, *values,
                   [=](Pack v, Pack slope, int at) { return slope * v / load<Pack>(power + (at & last)); });
  }
  // The squared loss is Huber's with no limit on the slope s; both are s (z - s/2).
  const double limit = kind_ == LossKind::kHuber ? 1 : kInfinity;
  combine(z, z, slopes, [=](Pack v, Pack, int) { return atMost(atLeast(v, -limit), limit); });
  if (values != nullptr) combine(z, slopes, *values, [](Pack v, Pack s, int) { return s * (v - 0.5 * s); });
}

}  // namespace hdlab::regression
