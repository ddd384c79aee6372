#pragma once

#include "catalog/objective/objective.hpp"
#include "math/elementary.hpp"
#include "math/elementwise.hpp"

namespace hdlab::objective {

// ½ Σ wᵢ xᵢ²
class WeightedSquares final : public Function {
 public:
  WeightedSquares(Shape shape, Block weights)
      : shape_(shape), weights_(std::move(weights)), terms_(shape.block()) {}

  void evaluate(const Block& at, Block& gradient, Lanes* value) override {
    const auto rule = [half = constant<0.5>](Pack& slope, Pack& term, Pack weight, Pack x) {
      slope = weight * x;
      term = half * slope * x;
    };
    forEach(shape_, rule, written(gradient), written(terms_), weights_, at);
    if (value != nullptr) sumCoordinates(shape_, terms_, *value);
  }

 private:
  Shape shape_;
  Block weights_;
  Block terms_;
};

// λᵢ = κ^((i-1)/(d-1))
inline Block eigenvalues(const Settings& settings) {
  const Shape shape = settings.shape();
  const Lanes condition = settings.lanes("condition");
  const int last = shape.dimension - 1;
  Block values = shape.block(1);
  for (int i = 1; i <= last; ++i) {
    const auto exponent = splat<Pack>(static_cast<double>(i) / last);
    for (int lane = 0; lane < shape.width; ++lane) {
      const double whole = condition[lane];
      values[i * shape.width + lane] = i == last ? whole : positivePower(splat<Pack>(whole), exponent)[0];
    }
  }
  return values;
}

inline constexpr Parameter kCondition{.name = "condition",
                                      .label = "Condition",
                                      .symbol = "κ",
                                      .help = "The ratio of the largest curvature to the smallest.",
                                      .range = from(1),
                                      .fallback = 100,
                                      .slider = {1, 1e6, true}};

inline constexpr ObjectiveEntry kQuadratic{
    .kind = {.name = "quadratic",
             .title = "Quadratic",
             .help = "A stretched bowl, with curvatures spread evenly on a log scale from 1 to κ.",
             .tex =
                 R"(f(x) = \tfrac{1}{2} \textstyle\sum_i \lambda_i x_i^2, \quad 1 \le \lambda_i \le \kappa)",
             .parameters = {&kCondition, 1}},
    .make =
        [](const Settings& s) {
          return withMinimumAtOrigin(s.shape(), std::make_unique<WeightedSquares>(s.shape(), eigenvalues(s)));
        },
    .matched = [](const Settings& s) -> std::unique_ptr<Function> {
      return std::make_unique<WeightedSquares>(s.shape(), 1 / eigenvalues(s));
    },
    .matchedTex = R"(k(p) = \tfrac{1}{2} \textstyle\sum_i p_i^2 / \lambda_i)",
    .expression = "1/2 sum(i=1..n, κ^((i - 1)/max(n - 1, 1)) x[i]^2)",
    .matchedExpression = "1/2 sum(i=1..n, κ^((1 - i)/max(n - 1, 1)) p[i]^2)",
    .law = [](const Settings&) { return PowerLaw::ofPower(2); },
    .convex = true};

}  // namespace hdlab::objective
