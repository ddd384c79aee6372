// The theory's reports on the built-in functions.
#include "analysis/theory/theory.hpp"

#include <cmath>

#include "support.hpp"

namespace hdlab::test {
namespace {

Json power(const char* kind, double m) { return {{"kind", kind}, {"power", m}}; }

Json tails(double near, double far, double norm = 2) {
  return {{"kind", "power-tails"}, {"near", near}, {"far", far}, {"norm", norm}};
}

Json documentOf(const Json& objective, const Json& kinetic = {{"kind", "matched"}}, int dimension = 2) {
  const Json method{{"kind", "first-explicit"}, {"stepSize", 0.01}, {"damping", 0.5}, {"kinetic", kinetic}};
  return documentWith(objective, dimension, method, 0);
}

Json theoryOf(const Json& document) { return Json::parse(checkTheory(Experiment(document.dump()), 0)); }

std::string itemsThatAre(const char* status, const Json& findings) {
  std::string names;
  for (const auto& [name, finding] : findings.items()) {
    if (finding["status"] == status) names += (names.empty() ? "" : " ") + name;
  }
  return names;
}

std::string violatedIn(const Json& document) {
  return itemsThatAre("violated", theoryOf(document)["assumptions"]);
}

// inf k/f* of the skewed power, whose conjugate is (m - 1) Σ|wᵢ/m|^a with w = ((p₁ + p₂)/2, p₁ - p₂).
double skewedInfimum(double m) {
  const double a = m / (m - 1);
  const auto sum = [a](double u, double v) { return std::pow(std::abs(u), a) + std::pow(std::abs(v), a); };
  double least = kInfinity;
  for (int step = 0; step < 4000; ++step) {
    const double c = std::cos(step * std::numbers::pi / 4000);
    const double s = std::sin(step * std::numbers::pi / 4000);
    least = std::min(least, sum(c, s) / a / ((m - 1) * sum((c + s) / 2 / m, (c - s) / m)));
  }
  return least;
}

TEST(Alpha, OfTheSkewedPowerIsThatOfItsClosedForm) {
  EXPECT_NEAR(skewedInfimum(4), 1.122, 1e-3);
  EXPECT_NEAR(skewedInfimum(1.5), 0.56, 5e-3);
  EXPECT_NEAR(skewedInfimum(8), 0.93, 5e-3);
  for (const int dimension : {2, 16, 2000}) {
    for (const double m : {1.2, 1.5, 2.0, 3.0, 4.0, 8.0}) {
      const Json report = theoryOf(documentOf(power("skewed-power", m), {{"kind", "matched"}}, dimension));
      const double expected = skewedInfimum(m);
      EXPECT_NEAR(report["ratioInfimum"], expected, 1e-3 * expected) << m << " at d = " << dimension;
      EXPECT_NEAR(report["alpha"], std::min(expected, 1.0), 1e-3 * expected);
    }
  }
}

TEST(Alpha, IsOneForExactConjugatesAndZeroWhereTheRatioFalls) {
  EXPECT_EQ(theoryOf(documentOf(power("separable-power", 3)))["alpha"], 1);
  EXPECT_EQ(theoryOf(documentOf({{"kind", "quadratic"}, {"condition", 1e6}}))["alpha"], 1);
  EXPECT_EQ(theoryOf(documentOf(power("skewed-power", 4), {{"kind", "quadratic"}}))["alpha"], 0);
}

TEST(Alpha, IsUnknownRatherThanZeroWhereOnlyTheClosedFormReaches) {
  const Json report = theoryOf(documentOf(power("skewed-power", 1.001)));
  EXPECT_EQ(report["assumptions"]["A4"]["status"], "holds");
  EXPECT_TRUE(report["alpha"].is_null());
}

TEST(Assumptions, SeparateTheTwoExplicitMethods) {
  const Json quartic = theoryOf(documentOf(power("skewed-power", 4)));
  EXPECT_EQ(itemsThatAre("violated", quartic["assumptions"]), "D1 D5");
  EXPECT_EQ(quartic["groups"], (Json{{"A", "holds"}, {"B", "holds"}, {"C", "holds"}, {"D", "violated"}}));
  EXPECT_NEAR(quartic["assumptions"]["C1"]["constant"], 4.0 / 3, 1e-9);

  const Json sharp = theoryOf(documentOf(power("separable-power", 8.0 / 7)));
  EXPECT_EQ(itemsThatAre("violated", sharp["assumptions"]), "C2 C3");
  EXPECT_EQ(sharp["groups"]["D"], "holds");
  EXPECT_NEAR(sharp["assumptions"]["D3"]["constant"], 8 * 7, 0.5);
}

TEST(Assumptions, GiveASequenceThatCanBeChecked) {
  // f = x⁴/4 and k = ¾|p|^(4/3): D5's ratio is x⁶|p|^(-2/3)/(3H).
  const Json finding =
      theoryOf(documentOf(power("separable-power", 4), {{"kind", "matched"}}, 1))["assumptions"]["D5"];
  ASSERT_EQ(finding["witnesses"].size(), 4U);
  for (const Json& witness : finding["witnesses"]) {
    const double x = witness["x"][0];
    const double p = std::abs(witness["p"][0].get<double>());
    const double energy = std::pow(x, 4) / 4 + 0.75 * std::pow(p, 4.0 / 3);
    EXPECT_NEAR(witness["ratio"].get<double>() * 3 * energy * std::pow(p, 2.0 / 3) / std::pow(x, 6), 1, 1e-3);
  }
}

TEST(Assumptions, FindMismatchedExponents) {
  // A4 fails where k is too small near 0, and B where it is too large at either end.
  EXPECT_EQ(violatedIn(documentOf(power("separable-power", 4), power("separable-power", 1.35), 1)),
            "A4 B C3 D5");
  EXPECT_EQ(violatedIn(documentOf(power("skewed-power", 4), {{"kind", "quadratic"}})), "A4 B C3 D5");
  EXPECT_EQ(violatedIn(documentOf(tails(2, 8), {{"kind", "quadratic"}})), "B C3 D5");
}

TEST(Assumptions, LetAlphaFallForTheRelativisticEnergy) {
  // f* grows like p^(8/7) and k like p, so α(y) ∝ y^(-1/7).
  const Json report = theoryOf(documentOf(tails(2, 8), {{"kind", "relativistic"}}));
  EXPECT_EQ(itemsThatAre("violated", report["assumptions"]), "D4 D5");
  EXPECT_NEAR(report["alphaDecay"], 1.0 / 7, 1e-3);
  EXPECT_EQ(itemsThatAre("violated", report["theorem"]["conditions"]), "positiveAlpha");
}

TEST(Assumptions, NameTheGroupsThatAMethodNeeds) {
  const auto reportFor = [](const Json& method) {
    return theoryOf(documentWith({{"kind", "quadratic"}}, 2, method, 0));
  };
  const Json momentum = reportFor({{"kind", "momentum"}, {"stepSize", 0.1}, {"damping", 0.5}});
  EXPECT_EQ(momentum["needs"], "ABC");
  EXPECT_EQ(itemsThatAre("holds", momentum["assumptions"]), "A1 A2 A3 A4 B C1 C2 C3 D1 D2 D3 D4 D5");
  EXPECT_EQ(reportFor({{"kind", "second-explicit"}, {"stepSize", 0.1}, {"damping", 0.5}})["needs"], "ABD");
  EXPECT_TRUE(reportFor({{"kind", "gradient-descent"}, {"stepSize", 0.1}}).is_null());
}

TEST(Theorem, GivesItsConstantsOrTheConditionThatFails) {
  Json document = documentOf(power("skewed-power", 4));
  const Json theorem = theoryOf(document)["theorem"];
  EXPECT_EQ(theorem["status"], "holds");
  EXPECT_EQ(theorem["startEnergy"], 81.0625);
  EXPECT_EQ(theorem["rate"], 0.0625);
  EXPECT_EQ(theorem["beta"], 0.25);

  document["methods"][0]["damping"] = 1;
  document["startMomentum"] = {{"kind", "point"}, {"x", {1, 0}}};
  const Json pushed = theoryOf(document)["theorem"];
  EXPECT_EQ(itemsThatAre("violated", pushed["conditions"]), "atRest damping");
  EXPECT_EQ(pushed["startEnergy"], 81.8125);
  EXPECT_TRUE(pushed["rate"].is_null());

  for (const int dimension : {2, 10, 2000}) {
    const Json valley = theoryOf(documentOf({{"kind", "rosenbrock"}}, {{"kind", "relativistic"}}, dimension));
    EXPECT_EQ(valley["theorem"]["conditions"]["convexF"]["status"], "violated") << dimension;
  }
}

TEST(Suggestion, RecoversTheExponentsOfPowerTails) {
  Uniform uniform(3);
  for (const int dimension : {1, 2, 7, 200, 5000}) {
    const double near = uniform(1.1, 10);
    const double far = uniform(1.1, 10);
    const Json document = documentOf(tails(near, far, uniform(1.2, 6)), {{"kind", "matched"}}, dimension);
    const Json report = Json::parse(suggestKinetic(Experiment(document.dump())));
    ASSERT_EQ(report["verdict"], "matched") << document;
    EXPECT_NEAR(report["kinetic"]["near"], near / (near - 1), 1e-3);
    EXPECT_NEAR(report["kinetic"]["far"], far / (far - 1), 1e-3);
  }
}

TEST(Suggestion, DoesNotMistakeAHighPowerForAFlatDirection) {
  const Json document = documentOf(power("separable-power", 20), {{"kind", "matched"}}, 5000);
  EXPECT_EQ(Json::parse(suggestKinetic(Experiment(document.dump())))["far"], 20);
}

TEST(Suggestion, DoesNotCallRosenbrockMatched) {
  const Json document = documentOf({{"kind", "rosenbrock"}}, {{"kind", "quadratic"}});
  const Json report = Json::parse(suggestKinetic(Experiment(document.dump())));
  EXPECT_EQ(report["verdict"], "direction-dependent");
  EXPECT_EQ(report["kinetic"], (Json{{"kind", "relativistic"}}));
  EXPECT_EQ(report["f"]["greatest"]["far"]["exponent"], 4);
  EXPECT_NEAR(report["f"]["least"]["far"]["exponent"], 1, 0.01);
}

TEST(GrowthCurves, OfAQuadraticFollowItsExtremeEigenvalues) {
  const Json document = documentOf({{"kind", "quadratic"}, {"condition", 50}}, {{"kind", "quadratic"}}, 5);
  const Json report = Json::parse(growthCurves(Experiment(document.dump()), 0));
  for (std::size_t at = 0; at < report["radii"].size(); ++at) {
    const double half = std::pow(report["radii"][at].get<double>(), 2) / 2;
    const auto factor = [&](const char* curve, const char* side) {
      return report[curve][side]["values"][at].get<double>() / half;
    };
    EXPECT_NEAR(factor("f", "least"), 1, 1e-9);
    EXPECT_NEAR(factor("f", "greatest"), 50, 1e-9);
    EXPECT_NEAR(factor("conjugate", "least"), 0.02, 1e-9);
    EXPECT_NEAR(factor("conjugate", "greatest"), 1, 1e-9);
    EXPECT_NEAR(factor("k", "least"), 1, 1e-9);
  }
  EXPECT_EQ(report["k"]["convex"]["status"], "no-violation-found");
  EXPECT_EQ(report["k"]["leastAtZero"]["status"], "no-violation-found");
}

TEST(GrowthCurves, ShowTheConjugateExponents) {
  for (const int dimension : {2, 40'000}) {
    const Json document = documentOf(tails(3, 8), {{"kind", "matched"}}, dimension);
    const Json report = Json::parse(growthCurves(Experiment(document.dump()), 0));
    for (const char* curve : {"conjugate", "k"}) {
      EXPECT_NEAR(report[curve]["least"]["near"]["exponent"], 1.5, 0.02) << curve << dimension;
      EXPECT_NEAR(report[curve]["greatest"]["far"]["exponent"], 8.0 / 7, 0.02) << curve << dimension;
    }
  }
}

}  // namespace
}  // namespace hdlab::test
