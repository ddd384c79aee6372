#include <numbers>

#include "analysis/tune/step_size_search.hpp"
#include "stepper.hpp"

namespace hdlab::test {
namespace {

const Json kBowl{{"kind", "quadratic"}, {"condition", 1}};

TEST(Baselines, AgreeWithPyTorchAndLongDouble) {
  const std::vector<std::pair<const char*, double>> cases{
      {R"({"kind": "heavy-ball", "stepSize": 0.0002})", 2.8283326536616817},
      {R"({"kind": "nesterov", "stepSize": 0.0002, "momentum": 0.8})", 3.379444677743429},
      {R"({"kind": "adagrad", "stepSize": 0.1})", 3.5551391514479223},
      {R"({"kind": "rmsprop", "stepSize": 0.001})", 5.228791449417641},
      {R"({"kind": "adam", "stepSize": 0.01, "weightDecay": 0.1})", 3.3822958762471695},
      {R"({"kind": "lion", "stepSize": 0.003})", 5.3114202656000025},
      {R"({"kind": "relativistic-descent", "stepSize": 0.0005, "limit": 5, "alpha": 0.7})",
       0.06248538742019758}};
  for (const auto& [method, f] : cases) {
    Json document = documentWith({{"kind", "rosenbrock"}}, 3, Json::parse(method), 200);
    document["start"] = {{"kind", "point"}, {"x", {-1.2, 1, 0.4}}};
    const Outcome outcome = runAlone(document);
    EXPECT_NEAR(outcome.f, f, 1e-9 * f) << method;
    EXPECT_EQ(outcome.gradients, 200) << method;
  }
}

TEST(Clipping, SurvivesGradientsWhoseSquaresLeaveTheRange) {
  for (const double start : {1e-30, 1.0, 1e30}) {
    const double gradient = std::pow(start, 7);
    const Json method{{"kind", "gradient-descent"}, {"stepSize", start / gradient}, {"clip", gradient}};
    Json document = documentWith({{"kind", "separable-power"}, {"power", 8}}, 4, method, 1);
    document["start"] = {{"kind", "constant"}, {"value", start}};
    EXPECT_NEAR(runAlone(document).x[0] / start, 0.5, 1e-14);
  }
}

TEST(EverySchedule, GivesItsStepSizes) {
  const std::vector<std::pair<Json, long double (*)(long double)>> cases{
      {{{"kind", "constant"}}, [](long double) { return 1.0L; }},
      {{{"kind", "inverse"}, {"timescale", 7}}, [](long double t) { return 1 / (1 + t / 7); }},
      {{{"kind", "inverse-sqrt"}, {"timescale", 7}}, [](long double t) { return 1 / std::sqrt(1 + t / 7); }},
      {{{"kind", "cosine"}},
       [](long double t) { return (1 + std::cos(std::numbers::pi_v<long double> * t / 50)) / 2; }}};
  for (const auto& [schedule, factor] : cases) {
    const Json method{{"kind", "rule"}, {"text", "used = eps"}, {"stepSize", 0.125}, {"schedule", schedule}};
    Batch batch(Experiment(documentWith(kBowl, 1, method, 50).dump()), 0, std::array{0}, {}, {"used"});
    for (int t = 0; t < 50; ++t) {
      batch.step();
      ASSERT_NEAR(batch.motion().probed(0) * 8, static_cast<double>(factor(t)), 1e-15) << schedule << t;
    }
  }
}

TEST(EveryMethod, FollowsEachLanesSchedule) {
  for (const MethodEntry& entry : freeMethods()) {
    Json document = documentWith({{"kind", "rosenbrock"}}, 2, fresh(entry.kind), 4);
    const Outcome constant = runAlone(document);
    document["methods"][0]["schedule"] = {{"kind", "inverse"}, {"timescale", 0.7}};
    if (entry.kind.name == "flow") {
      EXPECT_TRUE(refusalOf(document.dump()).starts_with("methods.0.schedule: "));
      continue;
    }
    const Experiment experiment(document.dump());
    const Variation variation{experiment.field("methods.0.schedule.timescale"), {1e300, 0.7}};
    const auto together = runBlock(experiment, {0, 0}, 0, {&variation, 1});
    EXPECT_TRUE(sameBits(together[0], constant)) << entry.kind.name;
    EXPECT_TRUE(sameBits(together[1], runAlone(document))) << entry.kind.name;
    EXPECT_FALSE(sameBits(together[1], constant)) << entry.kind.name;
  }
}

TEST(EveryExactMethod, IgnoresTheExperimentsNoiseAndRefusesItsOwn) {
  const Json noise{{"kind", "additive"}, {"variance", 1}};
  for (const MethodEntry& entry : freeMethods()) {
    if (entry.noisy != NoisyGradients::kNone) continue;
    Json document = documentWith({{"kind", "rosenbrock"}}, 2, fresh(entry.kind), 5);
    const Outcome quiet = runAlone(document);
    document["noise"] = noise;
    EXPECT_TRUE(sameBits(runAlone(document), quiet)) << entry.kind.name;
    document["methods"][0]["noise"] = noise;
    EXPECT_TRUE(refusalOf(document.dump()).starts_with("methods.0.noise: ")) << entry.kind.name;
    document["methods"][0]["noise"] = {{"kind", "none"}};
    EXPECT_EQ(refusalOf(document.dump()), "");
  }
}

// Step sizes far apart send the lanes down different branches, and end them at different steps.
TEST(EveryExactMethod, HasTheSameBitsBesideLanesThatIterateDifferently) {
  for (const MethodEntry& entry : freeMethods()) {
    if (entry.noisy != NoisyGradients::kNone) continue;
    for (const Json& objective :
         {Json{{"kind", "separable-power"}, {"power", 1.2}}, Json{{"kind", "rosenbrock"}}}) {
      Json document = documentWith(objective, 3, fresh(entry.kind), 25);
      document["start"] = {{"kind", "random"}, {"radius", 2}};
      document["tolerance"] = 1e-9;
      const Experiment experiment(document.dump());
      const Variation variation{experiment.field("methods.0.stepSize"), {0.01, 8, 0.3, 1}};
      const auto together = runBlock(experiment, {0, 1, 2, 3}, 0, {&variation, 1});
      for (int lane = 0; lane < 4; ++lane) {
        document["methods"][0]["stepSize"] = variation.values[lane];
        EXPECT_TRUE(sameBits(together[lane], runAlone(document, lane))) << document;
      }
    }
  }
}

// Where f* is unknown, nothing stops a run at 1e-300.
TEST(EveryExactMethod, CarriesOnThroughUnderflow) {
  for (const MethodEntry& entry : freeMethods()) {
    if (entry.noisy != NoisyGradients::kNone) continue;
    for (const Json& objective : {Json{{"kind", "skewed-power"}}, Json{{"kind", "power-tails"}}}) {
      Json method = fresh(entry.kind);
      method["stepSize"] = 1;
      const Experiment experiment(documentWith(objective, 2, method, 1).dump());
      const Objective f = makeObjective(experiment.settings(1).child("objective"));
      Stepper stepper(method, *f.function, pointOf(2, 1), objective);
      EXPECT_TRUE(stepper.run(2500)) << method << objective;
      EXPECT_LT(stepper.iterate.value()[0], entry.kind.name == "line-search" ? 1e-7 : 1e-290)
          << method << objective;
    }
  }
}

TEST(MethodsWithMatrices, AreRefusedWhereTheyCannotFit) {
  for (const char* kind : {"newton", "implicit"}) {
    const Json method = fresh(findKind(methods(), kind)->kind);
    EXPECT_TRUE(refusalOf(documentWith(kBowl, 100'000, method, 1).dump())
                    .starts_with(std::string("dimension: ") + kind));
  }
}

TEST(StepSizeSearch, GivesTheLineSearchesOneAtOnce) {
  StepSizeSearch search(
      Experiment(documentWith(kBowl, 2, {{"kind", "newton"}, {"stepSize", 0.01}}, 9).dump()), 0);
  EXPECT_TRUE(search.advance(1));
  EXPECT_EQ(search.best(), 1);
}

}  // namespace
}  // namespace hdlab::test
