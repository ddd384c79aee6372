#pragma once

#include <array>

#include "catalog/objective/objective.hpp"
#include "math/power_sum.hpp"

namespace hdlab::objective {

// Σ|yᵢ|^m, where each consecutive pair of x gives y = (x₁ + x₂, x₁/2 - x₂/2).
class SkewedPower final : public Function {
 public:
  SkewedPower(Shape shape, const Lanes& power)
      : shape_(shape), power_(power), slope_(power - 1), skewed_(shape.block()), slopes_(shape.block()) {}

  [[gnu::flatten]] void evaluate(const Block& at, Block& gradient, Lanes* value) override {
    const auto half = splat<Pack>(constant<0.5>);
    mapPairs(at, skewed_, [=](Pack a, Pack b, Pack) { return std::array{a + b, half * a - half * b}; });
    slope_.withSign(skewed_, slopes_);
    mapPairs(slopes_, gradient,
             [=](Pack a, Pack b, Pack m) { return std::array{m * (a + half * b), m * (a - half * b)}; });
    if (value == nullptr) return;
    forEach(shape_, [](Pack& term, Pack slope) { term *= slope; }, updated(skewed_), slopes_);
    sumCoordinates(shape_, skewed_, *value);
  }

 private:
  template <class Rule>
  HDLAB_INLINE void mapPairs(const Block& from, Block& to, Rule rule) const {
    const int width = shape_.width;
    const int size = shape_.size();
    const double* in = from.data();
    const double* power = power_.data();
    double* out = to.data();
    if (width == 1) {
      int at = 0;
      do {
        const auto [a, b] = rule(splat<Pack>(in[at]), splat<Pack>(in[at + 1]), load<Pack>(power));
        store(out + at, Pack{a[0], b[1]});
      } while ((at += 2) < size);
      return;
    }
    const auto onRows = [=](Pack& first, Pack& second, Pack a, Pack b, Pack m) {
      const auto mapped = rule(a, b, m);
      first = mapped[0];
      second = mapped[1];
    };
    for (int row = 0; row < size; row += 2 * width) {
      forEach({width, 1}, onRows, Written{out + row}, Written{out + row + width}, Read{in + row},
              Read{in + row + width}, Read{power});
    }
  }

  Shape shape_;
  Lanes power_;
  Power slope_;
  Block skewed_;
  Block slopes_;
};

inline constexpr ObjectiveEntry kSkewedPower{
    .kind = {.name = "skewed-power",
             .title = "Skewed power",
             .help =
                 "The paper's quartic: flat at its minimum and steep far away. Above two dimensions it is "
                 "summed over consecutive pairs.",
             .tex = R"(f(x) = |x_1 + x_2|^m + |\tfrac{x_1}{2} - \tfrac{x_2}{2}|^m)",
             .parameters = {&kPowerOfObjective, 1},
             .cost = 2},
    .dimensions = {.least = 2, .multipleOf = 2},
    .make =
        [](const Settings& s) {
          return withMinimumAtOrigin(s.shape(), std::make_unique<SkewedPower>(s.shape(), s.lanes("power")),
                                     2);
        },
    .matched = [](const Settings& s) -> std::unique_ptr<Function> {
      return std::make_unique<PowerSum>(s.shape(), conjugateExponent(s.lanes("power")));
    },
    .matchedTex = R"(k(p) = \textstyle\sum_i |p_i|^a / a, \quad a = \tfrac{m}{m-1})",
    .expression = "sum(i=1..n/2, |x[2i-1] + x[2i]|^m + |x[2i-1]/2 - x[2i]/2|^m)",
    .matchedExpression = "(m - 1)/m sum(i=1..n, |p[i]|^(m/(m - 1)))",
    .law = [](const Settings& s) { return PowerLaw::ofPower(s.shared("power")); },
    .convex = true};

}  // namespace hdlab::objective
