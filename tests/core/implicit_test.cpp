#include "stepper.hpp"

namespace hdlab::test {
namespace {

Json implicitWith(double epsilon, const Json& kinetic) {
  return {{"kind", "implicit"}, {"stepSize", epsilon}, {"damping", 0.5}, {"kinetic", kinetic}};
}

Json power(const char* kind, double exponent) { return {{"kind", kind}, {"power", exponent}}; }

const Json kMatched{{"kind", "matched"}};
const Json kRelativistic{{"kind", "relativistic"}};
const Json kQuadratic{{"kind", "quadratic"}};

// For separable powers each coordinate has its own equation, which bisection solves in long double.
long double solveByBisection(long double x, long double p, long double epsilon, long double m,
                             long double a) {
  const auto slope = [](long double v, long double e) {
    return std::copysign(std::pow(std::abs(v), e - 1), v);
  };
  long double low = -1e6L * (std::abs(x) + std::abs(slope(p, a)));
  long double high = -low;
  for (int round = 0; round < 200; ++round) {
    const long double u = (low + high) / 2;
    const long double q = (p - epsilon * slope(u, m)) / (1 + epsilon / 2);
    (u - x - epsilon * slope(q, a) > 0 ? high : low) = u;
  }
  return low;
}

TEST(Implicit, AgreesWithBisectionWhereEitherGradientHasInfiniteSlope) {
  for (const auto& [m, a] :
       {std::pair{4.0, 4.0 / 3}, {8.0 / 7, 8.0}, {1.5, 1.5}, {2.0, 4.0 / 3}, {8.0 / 7, 2.0}}) {
    for (const double epsilon : {0.01, 0.5, 20.0}) {
      Json document = documentWith(power("separable-power", m), 5,
                                   implicitWith(epsilon, power("separable-power", a)), 60);
      document["start"] = {{"kind", "random"}, {"radius", 3}};
      SCOPED_TRACE(document.dump());
      Batch batch(Experiment(document.dump()), 0, std::array{0});
      while (true) {
        const Point x = batch.position(0);
        const Point p = *batch.motion().momentum();
        batch.step();
        if (batch.finished()) break;
        const Point next = batch.position(0);
        Point exact = next;
        for (int i = 0; i < x.size(); ++i)
          exact[i] = static_cast<double>(solveByBisection(x[i], p[i], epsilon, m, a));
        ASSERT_LE(lengthOf(next - exact), 1e-11 * std::max(lengthOf(x), lengthOf(next)))
            << batch.stepsTaken();
      }
      EXPECT_LE(batch.outcome(0).status, Status::kConverged);
    }
  }
}

// Takes every step, and checks both equations and that H, which falls for convex f and k, does not rise.
void expectEveryStepSolved(const Json& document) {
  SCOPED_TRACE(document.dump());
  const double epsilon = document["methods"][0]["stepSize"];
  Batch batch(Experiment(document.dump()), 0, std::array{0});
  Function& f = *batch.objective().function;
  Point gradient = batch.position(0);
  Point nudged = gradient;
  Point velocity = gradient;
  Lanes kinetic(2);
  double energy = batch.gap(0);
  while (true) {
    const Point x = batch.position(0);
    const Point p = *batch.motion().momentum();
    batch.step();
    if (batch.finished()) break;
    const Point u = batch.position(0);
    const Point q = *batch.motion().momentum();
    const double scale = std::max(lengthOf(x), lengthOf(u));
    f.evaluate(u, gradient, nullptr);
    batch.motion().kineticEnergy()->evaluate(q, velocity, &kinetic);
    if (q.abs().minCoeff() > 1e-280) {
      ASSERT_LE(lengthOf(u - x - epsilon * velocity), 1e-14 * scale) << batch.stepsTaken();
    }
    // The residual may be what an error of 1e-11 in x makes of ∇f.
    double slack = lengthOf(p) * 1e-11 + 1e-280;
    for (const double sign : {1.0, -1.0}) {
      f.evaluate(u + sign * 1e-11 * scale * alternating(static_cast<int>(u.size()), 1, -0.3), nudged,
                 nullptr);
      slack += epsilon * lengthOf(nudged - gradient);
    }
    ASSERT_LE(lengthOf((1 + epsilon / 2) * q - p + epsilon * gradient), slack) << batch.stepsTaken();
    ASSERT_LE(batch.gap(0) + kinetic[0], energy * (1 + 1e-9)) << batch.stepsTaken();
    energy = batch.gap(0) + kinetic[0];
  }
  EXPECT_LE(batch.outcome(0).status, Status::kConverged) << batch.stepsTaken();
}

TEST(Implicit, SolvesEveryStepOfConvexProblems) {
  const Json tails{{"kind", "power-tails"}};
  const Json awkwardTails{{"kind", "power-tails"}, {"near", 1.5}, {"far", 3}, {"norm", 3}};
  for (const Json& objective : {power("skewed-power", 4), power("skewed-power", 1.5),
                                power("separable-power", 8.0 / 7), tails, awkwardTails, kQuadratic}) {
    for (const Json& kinetic : {kMatched, kRelativistic, kQuadratic}) {
      for (const double epsilon : {0.02, 1.0, 20.0}) {
        for (const auto& [dimension, radius] : {std::pair{2, 2.0}, {2, 1000.0}, {12, 30.0}}) {
          Json document = documentWith(objective, dimension, implicitWith(epsilon, kinetic), 100);
          document["start"] = {{"kind", "random"}, {"radius", radius}};
          expectEveryStepSolved(document);
        }
      }
    }
  }
}

TEST(Implicit, ReachesTheLeastGapWithMatchedEnergies) {
  for (const Json& objective :
       {power("skewed-power", 4), power("separable-power", 8.0 / 7), Json{{"kind", "power-tails"}}}) {
    for (const double epsilon : {0.5, 20.0}) {
      const Json document = documentWith(objective, 4, implicitWith(epsilon, kMatched), 5000);
      expectEveryStepSolved(document);
      EXPECT_EQ(runAlone(document).status, Status::kConverged) << document;
    }
  }
}

TEST(Implicit, SolvesInHighDimension) {
  for (const Json& objective :
       {power("skewed-power", 4), power("separable-power", 8.0 / 7), Json{{"kind", "power-tails"}}}) {
    Json document = documentWith(objective, 256, implicitWith(20, kMatched), 4);
    document["start"] = {{"kind", "random"}, {"radius", 30}};
    expectEveryStepSolved(document);
  }
}

TEST(Implicit, SettlesOnMinimaAwayFromTheOrigin) {
  for (const double epsilon : {0.1, 20.0}) {
    for (const Json& kinetic : {kQuadratic, kRelativistic, power("separable-power", 4.0 / 3)}) {
      SCOPED_TRACE(implicitWith(epsilon, kinetic).dump());
      PlainFunction bowl(shiftedBowl);
      Stepper inBowl(implicitWith(epsilon, kinetic), bowl, pointOf(3, 1));
      EXPECT_TRUE(inBowl.run(2000));
      EXPECT_LT(inBowl.iterate.value()[0], 1e-26);

      PlainFunction walled(barrier);
      Stepper byWall(implicitWith(epsilon, kinetic), walled, pointOf(50, 1));
      EXPECT_TRUE(byWall.run(3000));
      EXPECT_LT(lengthOf(byWall.iterate.x() - pointOf(1, 0)), 1e-12);
    }
    const Outcome valley =
        runAlone(documentWith({{"kind", "rosenbrock"}}, 4, implicitWith(epsilon, kRelativistic), 3000));
    EXPECT_LT(valley.gap, 1e-20) << epsilon;
  }
}

TEST(Implicit, FailsWhereTheStepHasNoSolution) {
  // With f = -eˣ and a large step, u = x + c eᵘ has no root.
  PlainFunction cliff([](const Point& x, Point& gradient) { return (gradient = -x.exp()).sum(); });
  EXPECT_FALSE(Stepper(implicitWith(20, kQuadratic), cliff, pointOf(1, 1)).run(1));
}

}  // namespace
}  // namespace hdlab::test
