#include <cmath>

#include "analysis/tune/tuning.hpp"
#include "support.hpp"

namespace hdlab::test {
namespace {

const Json kDescent{{"kind", "gradient-descent"}, {"stepSize", 1e-3}};
const Json kBall{{"kind", "heavy-ball"}, {"stepSize", 1e-3}};
const Json kBowl{{"kind", "quadratic"}, {"condition", 100}};

TuningReport tuned(const Json& document, Goal goal, int budget = 1000, Count count = Count::kSteps) {
  Tuning tuning(Experiment(document.dump()), 0, goal, count, budget);
  EXPECT_TRUE(tuning.advance(kInfinity));
  return tuning.takeReport();
}

Candidate bestOf(const TuningReport& report) { return report.candidates[report.best]; }

double found(const TuningReport& report, std::size_t dial) { return bestOf(report).values[dial]; }

Json figuresOf(const Score& score) {
  return {score.toTarget, score.toConverge, score.lateGap, score.diverged};
}

Json figuresOf(const TuningReport& report) {
  Json all{report.progress,
           report.seeds,
           report.best,
           report.turnedDown,
           figuresOf(report.before.value()),
           figuresOf(report.after.value())};
  for (const RangeReport& range : report.ranges)
    all.push_back({range.first, range.now, range.widenings, range.edge});
  for (const auto& [values, score, rank] : report.candidates) all.push_back({values, figuresOf(score), rank});
  return all;
}

Json withFound(Json document, const TuningReport& report) {
  for (std::size_t dial = 0; dial < report.ranges.size(); ++dial)
    document["methods"][0][report.ranges[dial].name] = found(report, dial);
  return document;
}

TEST(Tuning, FindsTheBestStepOfGradientDescent) {
  const TuningReport report = tuned(documentWith(kBowl, 2, kDescent, 2000), Goal::kLateGap, 200);
  // 2/(1 + κ) = 0.0198 is the best in the limit. At step 1800 from (1, 1), a step just below it is.
  const auto gapAt = [](double step) {
    return std::pow(1 - step, 3600) + 100 * std::pow(1 - 100 * step, 3600);
  };
  const std::array near{0.0195, 0.0196, 0.0197, 0.0198, 0.0199};
  EXPECT_EQ(found(report, 0), std::ranges::min(near, {}, gapAt));
  EXPECT_NEAR(report.after.value().lateGap / gapAt(found(report, 0)), 0.5, 1e-9);
}

TEST(Tuning, FindsPolyaksHeavyBall) {
  // ε = 4/(√κ + 1)², μ = ((√κ - 1)/(√κ + 1))²
  const TuningReport report = tuned(documentWith(kBowl, 8, kBall, 1000), Goal::kLateGap);
  EXPECT_NEAR(found(report, 0), 4.0 / 121, 0.002);
  EXPECT_NEAR(found(report, 1), 81.0 / 121, 0.015);
}

TEST(Tuning, EveryMethodSpendsTheBudgetAndItsValuesGiveTheReportedScore) {
  for (const MethodEntry& entry : freeMethods()) {
    SCOPED_TRACE(entry.kind.name);
    Json document = documentWith({{"kind", "quadratic"}, {"condition", 3}}, 2, fresh(entry.kind), 100);
    document["targetGap"] = 1e-2;
    const TuningReport report = tuned(document, Goal::kTarget, 77);
    EXPECT_EQ(report.candidates.size(), 77);
    EXPECT_EQ(report.progress, 1);
    EXPECT_EQ(figuresOf(report.after.value()), figuresOf(bestOf(report).score));
    EXPECT_EQ(report.after.value().toTarget, runAlone(withFound(document, report)).stepsToTarget);
    EXPECT_LE(bestOf(report).rank, report.candidates[0].rank);
  }
}

TEST(Tuning, LeavesOffsetsExtrasAndTheFlowsIntervalAlone) {
  const auto namesOf = [](std::string_view kind) {
    std::string names;
    for (const Dial& dial : dialsOf(findKind(methods(), kind)->kind)) names += std::string(dial.name()) + " ";
    return names;
  };
  EXPECT_EQ(namesOf("adam"), "stepSize beta1 beta2 ");
  EXPECT_EQ(namesOf("gradient-descent"), "stepSize ");
  EXPECT_EQ(namesOf("flow"), "damping ");
}

TEST(Tuning, ValuesHaveThreeDigits) {
  EXPECT_EQ(Dial(kStepSize).valueAt(std::log10(1.23456e-31)), 1.23e-31);
  EXPECT_EQ(Dial(kMomentumShare).valueAt(-std::log10(0.0012345)), 0.99877);
  EXPECT_EQ(Dial(kMomentumShare).valueAt(0), 0);
}

TEST(Tuning, ALuckyDipDoesNotWin) {
  // Undamped, x swings for ever; at ε = 1 it has a period of six steps, and is exactly 0 at step 100.
  Json document = documentWith(kBowl, 1, {{"kind", "heavy-ball"}, {"stepSize", 1}, {"momentum", 1}}, 100);
  ASSERT_EQ(runAlone(document).gap, 0);
  for (const Goal goal : {Goal::kTarget, Goal::kLateGap}) {
    const TuningReport report = tuned(document, goal, 100);
    EXPECT_EQ(report.before.value().lateGap, 0.5);
    EXPECT_LT(report.after.value().lateGap, 1e-20);
  }
  const Score dip{.toTarget = 100, .lateGap = 0.5};
  const Score steady{.lateGap = 1e-6};
  EXPECT_LT(rankOf(steady, Goal::kTarget, 1e-8), rankOf(dip, Goal::kTarget, 1e-8));
}

Json flatBowl(double curvature) {
  const Json formula{
      {"kind", "formula"}, {"expression", "a x^2/2"}, {"parameters", {{"a", curvature}}}, {"minimum", 0}};
  Json document = documentWith(formula, 1, kDescent, 20);
  document["start"] = {{"kind", "constant"}, {"value", 1}};
  return document;
}

TEST(Tuning, WidensARangeTwiceAtMost) {
  // The best step is 1/curvature, and the first range ends at 2.
  const TuningReport within = tuned(flatBowl(0.01), Goal::kLateGap);
  EXPECT_EQ(found(within, 0), 100);
  EXPECT_EQ(within.ranges[0].widenings, 1);
  EXPECT_EQ(within.ranges[0].edge, 0);

  const TuningReport beyond = tuned(flatBowl(1e-9), Goal::kLateGap);
  EXPECT_EQ(found(beyond, 0), beyond.ranges[0].now[1]);
  EXPECT_EQ(beyond.ranges[0].widenings, 2);
  EXPECT_EQ(beyond.ranges[0].edge, 1);
}

TEST(Tuning, FindsATinyStepWhereAllUsualOnesDiverge) {
  EXPECT_NEAR(found(tuned(flatBowl(1e40), Goal::kLateGap, 200), 0), 1e-40, 2e-42);
}

TEST(Tuning, ChoosesOnOtherSeedsAndReportsOnTheDocuments) {
  Json document = documentWith(kBowl, 2, kDescent, 2000);
  document["noise"] = {{"kind", "multiplicative"}, {"variance", 0.5}};
  document["seed"] = 10;
  document["replicates"] = 3;
  const TuningReport report = tuned(document, Goal::kTarget, 200);
  EXPECT_EQ(report.candidates.size(), 40);

  document = withFound(document, report);
  std::vector<double> own{runAlone(document, 0).stepsToTarget, runAlone(document, 1).stepsToTarget,
                          runAlone(document, 2).stepsToTarget};
  std::vector<double> others;
  for (int seed = 11; seed <= 15; ++seed) {
    document["seed"] = seed;
    others.push_back(runAlone(document).stepsToTarget);
  }
  std::ranges::sort(own);
  std::ranges::sort(others);
  EXPECT_EQ(report.after.value().toTarget, own[1]);
  EXPECT_EQ(bestOf(report).score.toTarget, others[2]);
}

TEST(Tuning, CountsGradientsUpToTheTarget) {
  Json document = documentWith({{"kind", "rosenbrock"}}, 2, {{"kind", "lbfgs"}, {"stepSize", 1}}, 200);
  const TuningReport report = tuned(document, Goal::kTarget, 40, Count::kGradients);
  document = withFound(document, report);
  document["steps"] = runAlone(document).stepsToTarget;
  EXPECT_EQ(report.after.value().toTarget, runAlone(document).gradients);
}

TEST(Tuning, SlicesChangeNothing) {
  const Json document = documentWith({{"kind", "rosenbrock"}}, 2, kBall, 300);
  Tuning tuning(Experiment(document.dump()), 0, Goal::kTarget, Count::kSteps, 100);
  while (!tuning.advance(777)) {
  }
  EXPECT_EQ(figuresOf(tuning.takeReport()), figuresOf(tuned(document, Goal::kTarget, 100)));
}

}  // namespace
}  // namespace hdlab::test
