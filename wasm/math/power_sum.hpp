#pragma once

#include "math/elementwise.hpp"
#include "math/function.hpp"
#include "math/power.hpp"

namespace hdlab {

// The a with 1/a + 1/m = 1.
inline Lanes conjugateExponent(const Lanes& m) { return m / (m - 1); }

// Σ |xᵢ|^m / m
class PowerSum final : public Function {
 public:
  PowerSum(Shape shape, const Lanes& power)
      : shape_(shape), inversePower_(1 / power), slope_(power - 1), terms_(shape.block()) {}

  void evaluate(const Block& at, Block& gradient, Lanes* value) override {
    slope_.withSign(at, gradient);
    if (value == nullptr) return;
    forEach(shape_, [](Pack& term, Pack slope, Pack x) { term = slope * x; }, written(terms_), gradient, at);
    sumCoordinates(shape_, terms_, *value);
    forEach(lanesOf(shape_), [](Pack& sum, Pack share) { sum *= share; }, updated(*value), inversePower_);
  }

 private:
  Shape shape_;
  Lanes inversePower_;
  Power slope_;
  Block terms_;
};

}  // namespace hdlab
