#pragma once

#include <array>
#include <string_view>

#include "math/power.hpp"

namespace hdlab::regression {

enum class LossKind : std::uint8_t { kSquared, kPower, kHuber, kLogistic };
inline constexpr std::array<std::string_view, 4> kLossNames{"squared", "power", "huber", "logistic"};

// What is minimized over a design.
struct Model {
  LossKind loss;
  Lanes power;
  Lanes ridge;
};

// ℓ(z) of a residual or a margin z, for a block with one row in place of each coordinate.
class Loss {
 public:
  explicit Loss(const Model& model);

  // Writes ℓ'(z) and, unless `values` is null, ℓ(z). The outputs have their sizes.
  void evaluate(const Block& z, Block& slopes, Block* values);
  // Writes ℓ'(z), and each lane's sum of ℓ(z) over its first `present` rows, fewer than a thousand. `z`
  // and `work` are used up.
  void evaluateSum(Shape shape, int present, Block& z, Block& slopes, Block& work, Lanes& sums);

 private:
  LossKind kind_;
  Lanes power_;
  Power slope_;
};

}  // namespace hdlab::regression
