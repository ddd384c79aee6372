#pragma once

#include "objective/objective.hpp"

namespace hdlab::objective {

// Σ 100 rᵢ² + (1 - xᵢ)², with rᵢ = xᵢ₊₁ - xᵢ²
class Rosenbrock final : public Function {
 public:
  explicit Rosenbrock(Shape shape) : links_{shape.width, shape.dimension - 1}, residual_(links_.block()) {}

  void evaluate(const Block& at, Block& gradient, Lanes* value) override {
    const auto x = at.head(links_.size());
    residual_ = at.tail(links_.size()) - x * x;
    gradient.head(links_.size()) = 2 * (x - 1) - 400 * x * residual_;
    gradient.tail(links_.width) = 0;
    gradient.tail(links_.size()) += 200 * residual_;
    if (value == nullptr) return;
    residual_ = 100 * residual_.square() + (1 - x).square();
    sumCoordinates(links_, residual_, *value);
  }

 private:
  Shape links_;
  Block residual_;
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
