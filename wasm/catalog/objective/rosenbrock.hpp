#pragma once

#include "catalog/objective/objective.hpp"
#include "language/written.hpp"

namespace hdlab::objective {

// Σ 100 rᵢ² + (1 - xᵢ)², with rᵢ = xᵢ₊₁ - xᵢ²
inline std::shared_ptr<const formula::Program> rosenbrock(const Settings& s) {
  using namespace formula;
  return programWritten(s, "f", [&](Graph& g, Id point) {
    const int dimension = s.shape().dimension;
    const Indices firsts = consecutive(dimension - 1);
    const Indices seconds = consecutive(dimension - 1, 1);
    const Id x = g.gather(point, firsts);
    const Id r = g.subtract(g.gather(point, seconds), g.multiply(x, x));
    const Id off = g.subtract(x, g.number(1));
    const Id slope = g.subtract(g.add(off, off), g.multiply(g.multiply(g.number(400), x), r));
    const Id value = g.sum(g.add(g.multiply(g.number(100), g.multiply(r, r)), g.multiply(off, off)));
    return Derivatives{value, g.addAt(g.addAt(kAbsent, slope, firsts, dimension),
                                      g.multiply(g.number(200), r), seconds, dimension)};
  });
}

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
          return Objective{formula::functionOf<rosenbrock>(s),
                           s.shape().lanes(),
                           {Point::Ones(d)},
                           alternating(d, -1.2, 1)};
        },
    .program = rosenbrock,
    .expression = "sum(i=1..n-1, 100(x[i+1] - x[i]^2)^2 + (1 - x[i])^2)",
    .convex = false,
    .window = {-2, 2, -1, 3}};

}  // namespace hdlab::objective
