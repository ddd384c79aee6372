#include "stepper.hpp"

namespace hdlab::test {
namespace {

Json flowWith(double epsilon, const char* kinetic = "matched") {
  return {{"kind", "flow"}, {"stepSize", epsilon}, {"damping", 0.5}, {"kinetic", {{"kind", kinetic}}}};
}

TEST(Flow, FollowsTheDampedOscillatorAtAnyScale) {
  const double frequency = std::sqrt(1 - 0.25 * 0.25);
  const double exact =
      std::exp(-0.25 * 10) * (std::cos(frequency * 10) + 0.25 / frequency * std::sin(frequency * 10));
  for (const double start : {1e-140, 1.0, 1e140}) {
    for (const int steps : {1, 7, 1000}) {
      Json document = documentWith({{"kind", "quadratic"}}, 1, flowWith(10.0 / steps), steps);
      document["start"] = {{"kind", "constant"}, {"value", start}};
      EXPECT_NEAR(runAlone(document).x[0] / start / exact, 1, 2e-10) << document;
    }
  }
}

TEST(Flow, KeepsItsEnergyWithoutDampingAcrossKinks) {
  for (const double power : {4.0, 8.0 / 7}) {
    Json document = documentWith({{"kind", "separable-power"}, {"power", power}}, 1, flowWith(0.5), 100);
    document["methods"][0]["damping"] = 0;
    Batch batch(Experiment(document.dump()), 0, std::array{0});
    Lanes kinetic(2);
    while (batch.stepsTaken() < 20) batch.step();
    batch.motion().storedEnergy(kinetic);
    EXPECT_NEAR((batch.gap(0) + kinetic[0]) * power, 1, 1e-9) << power;
  }
}

TEST(Flow, NeverGainsEnergy) {
  for (const ObjectiveEntry& entry : objectives()) {
    if (entry.matched == nullptr) continue;
    for (const char* kinetic : {"matched", "relativistic"}) {
      const Json document = documentWith(fresh(entry.kind), 4, flowWith(0.3, kinetic), 100);
      Batch batch(Experiment(document.dump()), 0, std::array{0});
      Lanes stored(2);
      double energy = batch.gap(0);
      for (batch.step(); !batch.finished(); batch.step()) {
        batch.motion().storedEnergy(stored);
        ASSERT_LT(batch.gap(0) + stored[0], energy) << document;
        energy = batch.gap(0) + stored[0];
      }
      EXPECT_EQ(batch.outcome(0).status, Status::kCompleted) << document;
    }
  }
}

TEST(Flow, ReachesTheLeastGapOnTheQuartic) {
  Json document = documentWith({{"kind", "skewed-power"}}, 2, flowWith(5), 1000);
  document["methods"][0]["damping"] = 3;
  EXPECT_EQ(runAlone(document).status, Status::kConverged);
}

TEST(Flow, SettlesAwayFromTheOriginWithoutStalling) {
  for (const auto body : {shiftedBowl, barrier}) {
    PlainFunction function(body);
    Stepper stepper(flowWith(1, "quadratic"), function, pointOf(5, 1));
    EXPECT_TRUE(stepper.run(300));
    EXPECT_NEAR(stepper.iterate.x()[0], 1, 1e-13);
    EXPECT_LT(function.calls, 300'000);
  }
}

TEST(Flow, LeavesTheOriginWhereTheVelocityHasInfiniteSlope) {
  PlainFunction function(shiftedBowl);
  Json method = flowWith(0.1);
  method["kinetic"] = {{"kind", "separable-power"}, {"power", 4.0 / 3}};
  Stepper stepper(method, function, pointOf(0, 0));
  EXPECT_TRUE(stepper.run(10));
  EXPECT_LT(stepper.iterate.value()[0], 2);
  EXPECT_LT(function.calls, 20'000);
}

TEST(Flow, FailsPastItsCapOnWork) {
  const Outcome outcome =
      runAlone(documentWith({{"kind", "quadratic"}, {"condition", 1e14}}, 2, flowWith(1, "quadratic"), 5));
  EXPECT_EQ(outcome.status, Status::kFailed);
  EXPECT_NE(outcome.reason.find("100,000 substeps"), std::string::npos);
}

}  // namespace
}  // namespace hdlab::test
