#pragma once

#include "catalog/objective/objective.hpp"
#include "math/elementwise.hpp"

namespace hdlab::objective {

// Σ 100 rᵢ² + (1 - xᵢ)², with rᵢ = xᵢ₊₁ - xᵢ²
class Rosenbrock final : public Function {
 public:
  explicit Rosenbrock(Shape shape)
      : links_{shape.width, shape.dimension - 1}, pull_(links_.block()), terms_(pull_) {}

  void evaluate(const Block& at, Block& gradient, Lanes* value) override {
    const auto [width, links] = links_;
    const auto link = [one = constant<1.0>, c100 = constant<100.0>, c200 = constant<200.0>,
                       c400 = constant<400.0>](Pack& slope, Pack& pull, Pack& term, Pack x, Pack next) {
      const Pack r = next - x * x;
      const Pack off = x - one;
      slope = 2 * off - c400 * x * r;
      pull = c200 * r;
      term = c100 * (r * r) + off * off;
    };
    forEach(links_, link, written(gradient), written(pull_), written(terms_), at, read(at, width));
    forEach(
        {width, links - 1}, [](Pack& slope, Pack pull) { slope += pull; }, updated(gradient, width), pull_);
    forEach(
        {width, 1}, [](Pack& slope, Pack pull) { slope = 0 + pull; }, written(gradient, links * width),
        read(pull_, (links - 1) * width));
    if (value != nullptr) sumCoordinates(links_, terms_, *value);
  }

 private:
  Shape links_;
  Block pull_;  // a link's slope in its second coordinate
  Block terms_;
};

inline constexpr ObjectiveEntry kRosenbrock{
    .kind = {.name = "rosenbrock",
             .title = "Rosenbrock",
             .help = "A narrow curved valley. It is not convex, so the theory does not cover it.",
             .tex = R"(f(x) = \textstyle\sum_i 100 (x_{i+1} - x_i^2)^2 + (1 - x_i)^2)",
             .cost = 2},
    .dimensions = {.least = 2},
    .make =
        [](const Settings& s) {
          const int d = s.shape().dimension;
          return Objective{std::make_unique<Rosenbrock>(s.shape()),
                           s.shape().lanes(),
                           {Point::Ones(d)},
                           alternating(d, -1.2, 1)};
        },
    .expression = "sum(i=1..n-1, 100(x[i+1] - x[i]^2)^2 + (1 - x[i])^2)",
    .convex = false,
    .window = {-2, 2, -1, 3}};

}  // namespace hdlab::objective
