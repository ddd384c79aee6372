#include "math/inverse_hessian.hpp"

#include "math/pack.hpp"

namespace hdlab {

InverseHessian::InverseHessian(Shape shape, Lanes history)
    : shape_(shape),
      algebra_(shape),
      history_(std::move(history)),
      scale_(shape.lanes()),
      factor_(scale_),
      pairs_(static_cast<int>(history_.maxCoeff()), {shape.block(), shape.block(), scale_, scale_, scale_}) {}

void InverseHessian::remember(const Block& move, const Block& change) {
  ++count_;
  Pair& pair = pairOfAge(0);
  pair.s = move;
  pair.y = change;
  algebra_.normalize(pair.s, pair.ratio);
  algebra_.normalize(pair.y, factor_);
  pair.ratio /= factor_;
  algebra_.dot(pair.s, pair.y, pair.weight);
  algebra_.dot(pair.y, pair.y, factor_);
  for (int lane = 0; lane < factor_.size(); ++lane) {
    const bool curved = pair.weight[lane] > 1e-14 && pair.ratio[lane] < kInfinity;
    if (curved) scale_[lane] = pair.ratio[lane] * pair.weight[lane] / factor_[lane];
    if (!curved) pair.ratio[lane] = 0;
    pair.weight[lane] = curved ? 1 / pair.weight[lane] : 0;
    // The ring is as long as the longest history in the block.
    const int tooOld = static_cast<int>(history_[lane]);
    if (tooOld < known()) pairOfAge(tooOld).weight[lane] = 0;
  }
}

void InverseHessian::forget(int lane) {
  shape_.set(scale_, lane, 0);
  for (Pair& pair : pairs_) shape_.set(pair.weight, lane, 0);
}

void InverseHessian::multiply(Block& v) {
  for (int age = 0; age < known(); ++age) {
    Pair& pair = pairOfAge(age);
    algebra_.dot(pair.s, v, pair.alpha);
    pair.alpha *= pair.weight;
    factor_ = -pair.alpha;
    algebra_.addScaled(v, factor_, pair.y, v);
  }
  for (int lane = 0; lane < factor_.size(); ++lane) factor_[lane] = isEmpty(lane) ? 1 : scale_[lane];
  v *= shape_.spread(factor_);
  for (int age = known() - 1; age >= 0; --age) {
    const Pair& pair = pairOfAge(age);
    algebra_.dot(pair.y, v, factor_);
    factor_ = pair.alpha * pair.ratio - factor_ * pair.weight;
    algebra_.addScaled(v, factor_, pair.s, v);
  }
}

}  // namespace hdlab
