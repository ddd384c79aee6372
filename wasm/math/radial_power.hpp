#pragma once

#include "math/function.hpp"
#include "math/power.hpp"

namespace hdlab {

// ψ(‖x‖_q), where ψ(r) = ((r^b + 1)^(B/b) - 1)/B grows like r^b near 0 and like r^B far away.
class RadialPower final : public Function {
 public:
  RadialPower(Shape shape, const Lanes& nearPower, const Lanes& farPower, const Lanes& norm);

  void evaluate(const Block& at, Block& gradient, Lanes* value) override;

 private:
  void computeValue(Lanes& value) const;
  void redoExtremeLanes(const Block& at, Block& gradient, Lanes* value);

  template <class V>
  auto isExtreme(V sum, V radial, V leastSum, V most) const;

  Shape shape_;
  Lanes near_, far_, norm_;  // b, B, q
  Lanes ratio_;              // c = B/b
  Lanes wholeRatio_;         // c where it is small and whole, else 0
  int largestWholeRatio_;
  bool allRatiosWhole_;
  Lanes leastSum_;
  Power normSlope_;  // q - 1
  Power inner_;      // b/q - 1
  Power outer_;      // c - 1
  Lanes sum_;        // S = Σ|xᵢ|^q
  Lanes radial_;     // u = r^b
  Lanes innerFactor_, factor_;
  Block terms_;
};

}  // namespace hdlab
