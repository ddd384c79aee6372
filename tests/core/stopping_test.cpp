#include "support.hpp"

namespace hdlab::test {
namespace {

// x ← (1 - ε) x from x = 1, so f = (1 - ε)^(2t) / 2.
Json bowl(double stepSize, int steps) {
  return documentWith({{"kind", "quadratic"}}, 1, {{"kind", "gradient-descent"}, {"stepSize", stepSize}},
                      steps);
}

TEST(Stopping, ConvergesAtTheFirstStepWithinTheTolerance) {
  const Outcome outcome = runAlone(bowl(0.5, 1000));
  EXPECT_EQ(outcome.status, Status::kConverged);
  EXPECT_EQ(outcome.steps, 498);  // 2^-997 ≤ 1e-300 < 2^-995
  EXPECT_EQ(outcome.stepsToTarget, 13);
  EXPECT_EQ(outcome.gradients, 498);
}

TEST(Stopping, DivergesAtTheStepWhereFOverflows) {
  const Outcome outcome = runAlone(bowl(3, 1000));
  EXPECT_EQ(outcome.status, Status::kDiverged);
  EXPECT_EQ(outcome.steps, 513);  // 2^(2·513 - 1) ≥ 2^1024
  EXPECT_EQ(outcome.gap, kInfinity);
  EXPECT_TRUE(std::isnan(outcome.stepsToTarget));
}

TEST(Stopping, DivergesWhenOnlyTheMomentumOverflows) {
  Json document = bowl(1, 10);
  document["methods"][0] = {{"kind", "second-explicit"}, {"stepSize", 1e300}, {"damping", 0}};
  document["start"] = {{"kind", "constant"}, {"value", 1e10}};
  const Outcome outcome = runAlone(document);
  EXPECT_EQ(outcome.status, Status::kDiverged);
  EXPECT_EQ(outcome.steps, 1);
}

TEST(Stopping, UnderNoiseNeedsTenStepsInARow) {
  Json document = bowl(0.5, 100);
  document["start"] = {{"kind", "constant"}, {"value", 0}};
  document["noise"] = {{"kind", "multiplicative"}, {"variance", 1}};
  EXPECT_EQ(runAlone(document).steps, 9);
  document["noise"]["variance"] = 0;
  EXPECT_EQ(runAlone(document).steps, 0);
}

TEST(Stopping, NoiseOnTheKineticEnergyLeavesMomentumNoiseless) {
  Json document = bowl(1, 1000);
  document["methods"][0] = {{"kind", "momentum"}, {"stepSize", 0.1}, {"damping", 1}};
  document["tolerance"] = 1e-6;
  const Outcome quiet = runAlone(document);
  document["noise"] = {{"kind", "additive"}, {"variance", 0}, {"kineticVariance", 1}};
  EXPECT_EQ(quiet.status, Status::kConverged);
  EXPECT_TRUE(sameBits(runAlone(document), quiet));
}

TEST(Stopping, ADipBelowTheTargetDoesNotCount) {
  Json document = bowl(1, 400);
  document["methods"][0] = {{"kind", "momentum"}, {"stepSize", 0.1}, {"damping", 0.5}};
  document["targetGap"] = 1e-4;
  double x = 1;
  double p = 0;
  int firstDip = 0;
  int lastAbove = 0;
  for (int step = 1; step <= 400; ++step) {
    p = (p - 0.1 * x) / 1.05;
    x += 0.1 * p;
    if (x * x / 2 > 1e-4) lastAbove = step;
    if (x * x / 2 <= 1e-4 && firstDip == 0) firstDip = step;
  }
  ASSERT_LT(firstDip, lastAbove);
  EXPECT_EQ(runAlone(document).stepsToTarget, lastAbove + 1);
}

TEST(Stopping, ACoordinateDoesNotStickAtASubnormalValue) {
  Json document = bowl(0.003, 3000);
  document["dimension"] = 2;
  const Outcome outcome = runAlone(document);
  EXPECT_GT(outcome.x[0], 1e-5);
  EXPECT_EQ(outcome.x[1], 0);  // 0.7^t alone would stay at 5e-324
}

TEST(Streams, EveryMethodMeetsTheSameStart) {
  Json document = bowl(0.1, 0);
  document["dimension"] = 5;
  document["start"] = {{"kind", "random"}, {"radius", 3}};
  document["methods"].push_back({{"kind", "momentum"}, {"stepSize", 0.1}, {"damping", 1}});
  const Experiment experiment(document.dump());
  const auto first = runBlock(experiment, {0, 1}, 0);
  EXPECT_TRUE(sameBits(first[1], runBlock(experiment, {0, 1}, 1)[1]));
  EXPECT_FALSE(sameBits(first[0], first[1]));
  EXPECT_NEAR(lengthOf(first[1].x), 3, 1e-14);
}

}  // namespace
}  // namespace hdlab::test
