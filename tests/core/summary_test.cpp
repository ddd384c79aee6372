#include "run/summary.hpp"

#include <cmath>

#include "run/run_task.hpp"
#include "support.hpp"

namespace hdlab::test {
namespace {

MethodResult summarize(const Json& document, int from = 0, int to = 100'000'000, double slice = 1e4) {
  const Experiment experiment(document.dump());
  const Recording recording{.curves = true, .path = PathKind::kLandscape, .from = from, .to = to};
  RunTask task(experiment, 0, std::array{0}, 0, experiment.replicates(), recording);
  Summary summary(experiment, recording);
  for (bool done = false; !done;) {
    done = task.advance(slice);
    summary.add(task.takeReport());
  }
  return summary.result();
}

Json descent(const Json& objective, double stepSize, int steps) {
  return documentWith(objective, 1, {{"kind", "gradient-descent"}, {"stepSize", stepSize}}, steps);
}

const Json kBowl{{"kind", "quadratic"}};

TEST(Quantiles, InterpolateAndCountDivergenceAsInfinite) {
  std::vector<double> values{5, 1, 4, 2, 3, 6};
  const Band band = bandOf(values);
  EXPECT_EQ(band.low, 1.5);
  EXPECT_EQ(band.median, 3.5);
  EXPECT_EQ(band.high, 5.5);
  std::vector<double> diverging{1, kInfinity, 2, kInfinity, 3};
  EXPECT_EQ(bandOf(diverging).median, 3);
  EXPECT_EQ(bandOf(diverging).high, kInfinity);
}

TEST(Quantiles, OfAHistogramAreWithinItsResolution) {
  Uniform uniform(1);
  for (const double spread : {0.1, 5.0, 690.0}) {
    LogHistogram histogram;
    std::vector<double> values{0, kInfinity};
    while (values.size() < 3000) values.push_back(std::exp(uniform(-spread, spread)));
    for (const double value : values) histogram.add(value);
    const Band exact = bandOf(values);
    EXPECT_NEAR(histogram.band().low / exact.low, 1, 0.016);
    EXPECT_NEAR(histogram.band().median / exact.median, 1, 0.016);
    EXPECT_NEAR(histogram.band().high / exact.high, 1, 0.016);
  }
}

TEST(Curves, HoldTheTrueGapsHoweverTheyAreSliced) {
  const MethodResult result = summarize(descent(kBowl, 1e-4, 50'000));
  for (std::size_t i = 0; i < result.steps.size(); ++i) {
    ASSERT_NEAR(result.values[i] / std::pow(1 - 1e-4, 2 * result.steps[i]), 0.5, 1e-10);
  }
  EXPECT_EQ(result.steps.back(), 50'000);
  EXPECT_LT(result.steps.size(), 5000U);
  EXPECT_EQ(summarize(descent(kBowl, 1e-4, 50'000), 0, 50'000, 7).values, result.values);
}

TEST(Curves, KeepOscillationThatSamplingWouldMiss) {
  // With ε = 1 and no damping, x passes through 0 every third step.
  const MethodResult result =
      summarize(documentWith(kBowl, 1, {{"kind", "momentum"}, {"stepSize", 1}, {"damping", 0}}, 60'000));
  const std::span last(result.values.end() - 2, 2);
  EXPECT_EQ(std::min(last[0], last[1]), 0);
  EXPECT_EQ(std::max(last[0], last[1]), 0.5);
}

TEST(Curves, ShowEveryStepOfANarrowWindow) {
  const MethodResult result = summarize(descent(kBowl, 1e-4, 50'000), 40'000, 40'100);
  ASSERT_EQ(result.steps.size(), 101U);
  EXPECT_EQ(result.steps.front(), 40'000);
  EXPECT_NEAR(result.values.back() / std::pow(1 - 1e-4, 80'200), 0.5, 1e-10);
}

TEST(Bands, MatchTheNormalLawOfOneNoisyStep) {
  for (const int replicates : {1001, 5000}) {
    Json document = descent(kBowl, 1, 1);
    document["noise"] = {{"kind", "additive"}, {"variance", 2}};
    document["replicates"] = replicates;
    const MethodResult result = summarize(document);
    // f is χ² with one degree of freedom.
    EXPECT_NEAR(result.values[1], 0.455, 0.08);
    EXPECT_NEAR(result.high[1], 2.706, 0.4);
    EXPECT_NEAR(result.values[1] / result.finalGap.median, 1, 0.016);
    EXPECT_EQ(result.completed, replicates);
  }
}

TEST(Bands, KeepRunsThatHaveEnded) {
  Json document = descent(kBowl, 3, 1000);
  document["replicates"] = 3;
  EXPECT_EQ(summarize(document).low.back(), kInfinity);
  document["methods"][0]["stepSize"] = 0.5;
  EXPECT_EQ(summarize(document).high.back(), 0x1p-997);
}

TEST(Rate, TellsLinearFromSublinearFromStalled) {
  const Rate linear = summarize(descent(kBowl, 0.1, 1000)).rate;
  EXPECT_EQ(linear.trend, Trend::kLinear);
  EXPECT_NEAR(linear.value, 0.81, 1e-9);

  // ẋ = -x³ gives x² = 1/(1 + 2t), so f falls like 1/t².
  const Rate sublinear = summarize(descent({{"kind", "separable-power"}}, 0.1, 10'000)).rate;
  EXPECT_EQ(sublinear.trend, Trend::kSublinear);
  EXPECT_NEAR(sublinear.value, 2, 0.01);

  Json noisy = descent(kBowl, 0.1, 10'000);
  noisy["noise"] = {{"kind", "additive"}, {"variance", 1}};
  EXPECT_EQ(summarize(noisy).rate.trend, Trend::kStalled);
  const Json coasting = {{"kind", "momentum"}, {"stepSize", 0.07}, {"damping", 0.3}};
  EXPECT_EQ(summarize(documentWith({{"kind", "skewed-power"}}, 2, coasting, 1000)).rate.trend,
            Trend::kStalled);
  EXPECT_EQ(summarize(descent(kBowl, 2.1, 100)).rate.trend, Trend::kGrowing);
}

}  // namespace
}  // namespace hdlab::test
