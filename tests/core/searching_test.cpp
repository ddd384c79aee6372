#include "stepper.hpp"

namespace hdlab::test {
namespace {

const std::array kSearching{"line-search", "newton", "lbfgs"};

Json searchingBy(const char* kind) { return {{"kind", kind}, {"stepSize", 1}}; }

TEST(EverySearch, ShortensStepsThatLeaveTheDomainAndCountsEachEvaluation) {
  for (const char* kind : kSearching) {
    for (const double epsilon : {1.0, 30.0}) {
      PlainFunction function(barrier);
      Stepper stepper({{"kind", kind}, {"stepSize", epsilon}}, function, pointOf(5, 1));
      EXPECT_TRUE(stepper.run(1000)) << kind;
      EXPECT_NEAR(stepper.iterate.value()[0], 1, 1e-14) << kind;
      EXPECT_EQ(stepper.iterate.gradientCount(0), function.calls) << kind;
    }
  }
}

TEST(EverySearch, StaysPutForFreeAtTheRoundingFloor) {
  for (const char* kind : kSearching) {
    PlainFunction function(barrier);
    Stepper stepper(searchingBy(kind), function, pointOf(5, 1));
    ASSERT_TRUE(stepper.run(300)) << kind;
    const int calls = function.calls;
    EXPECT_TRUE(stepper.run(300)) << kind;
    EXPECT_EQ(function.calls, calls) << kind;
  }
}

TEST(EverySearch, ComesDownFromGradientsWhoseSquaresOverflow) {
  for (const char* kind : kSearching) {
    Json document = documentWith({{"kind", "power-tails"}}, 3, searchingBy(kind), 3000);
    document["start"] = {{"kind", "random"}, {"radius", 1e30}};
    EXPECT_EQ(runAlone(document).status, Status::kConverged) << kind;
  }
}

TEST(NewtonAndLbfgs, ReachTheLeastGapOnFlatSharpAndCurvedMinima) {
  for (const char* kind : {"newton", "lbfgs"}) {
    for (const Json& objective : {Json{{"kind", "skewed-power"}}, Json{{"kind", "quadratic"}},
                                  Json{{"kind", "separable-power"}, {"power", 1.5}}}) {
      EXPECT_EQ(runAlone(documentWith(objective, 6, searchingBy(kind), 5000)).status, Status::kConverged)
          << kind << objective;
    }
    EXPECT_LT(runAlone(documentWith({{"kind", "rosenbrock"}}, 2, searchingBy(kind), 60)).gap, 1e-25) << kind;
  }
}

TEST(Newton, TakesTheExactStepOnTheQuarticAtAnyScale) {
  for (const double start : {1e-60, 1.0, 1e60}) {
    Json document = documentWith({{"kind", "skewed-power"}}, 2, searchingBy("newton"), 1);
    document["start"] = {{"kind", "point"}, {"x", {2 * start, start}}};
    const Outcome outcome = runAlone(document);
    EXPECT_NEAR(outcome.x[0] / start, 4.0 / 3, 1e-5);
    // The start, two differences and one trial.
    EXPECT_EQ(outcome.gradients, 4);
  }
}

TEST(Newton, GoesDownhillFromASaddle) {
  PlainFunction wells([](const Point& x, Point& gradient) {
    gradient << x[0] * x[0] * x[0] - x[0], x[1];
    return std::pow(x[0] * x[0] - 1, 2) / 4 + x[1] * x[1] / 2;
  });
  Stepper stepper(searchingBy("newton"), wells, pointOf(0.01, 1));
  EXPECT_TRUE(stepper.run(20));
  EXPECT_LT(stepper.iterate.value()[0], 1e-20);
}

TEST(Lbfgs, CanHaveAnotherHistoryInEachLane) {
  Json document = documentWith({{"kind", "rosenbrock"}}, 5, searchingBy("lbfgs"), 30);
  const Experiment experiment(document.dump());
  const Variation variation{experiment.field("methods.0.history"), {1, 3, 10, 40}};
  const auto together = runBlock(experiment, {0, 0, 0, 0}, 0, {&variation, 1});
  for (int lane = 0; lane < 4; ++lane) {
    document["methods"][0]["history"] = variation.values[lane];
    EXPECT_TRUE(sameBits(together[lane], runAlone(document))) << lane;
  }
}

}  // namespace
}  // namespace hdlab::test
