// The theory's reports on the built-in functions.
#include "analysis/theory/theory.hpp"

#include <cmath>

#include "analysis/theory/assumptions.hpp"
#include "support.hpp"

namespace hdlab::test {
namespace {

using namespace theory;

Json power(const char* kind, double m) { return {{"kind", kind}, {"power", m}}; }

Json tails(double near, double far, double norm = 2) {
  return {{"kind", "power-tails"}, {"near", near}, {"far", far}, {"norm", norm}};
}

Json documentOf(const Json& objective, const Json& kinetic = {{"kind", "matched"}}, int dimension = 2) {
  const Json method{{"kind", "first-explicit"}, {"stepSize", 0.01}, {"damping", 0.5}, {"kinetic", kinetic}};
  return documentWith(objective, dimension, method, 0);
}

TheoryReport theoryOf(const Json& document) { return checkTheory(Experiment(document.dump()), 0).value(); }

std::string itemsThatAre(Finding::Status status, const Findings& findings) {
  std::string names;
  for (const auto& [name, finding] : findings) {
    if (finding.status == status) names += (names.empty() ? "" : " ") + std::string(name);
  }
  return names;
}

std::string violatedIn(const Json& document) {
  return itemsThatAre(Finding::kViolated, theoryOf(document).assumptions);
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
      const TheoryReport report =
          theoryOf(documentOf(power("skewed-power", m), {{"kind", "matched"}}, dimension));
      const double expected = skewedInfimum(m);
      EXPECT_NEAR(report.ratioInfimum, expected, 1e-3 * expected) << m << " at d = " << dimension;
      EXPECT_NEAR(report.alpha, std::min(expected, 1.0), 1e-3 * expected);
    }
  }
}

TEST(Alpha, IsOneForExactConjugatesAndZeroWhereTheRatioFalls) {
  EXPECT_EQ(theoryOf(documentOf(power("separable-power", 3))).alpha, 1);
  EXPECT_EQ(theoryOf(documentOf({{"kind", "quadratic"}, {"condition", 1e6}})).alpha, 1);
  EXPECT_EQ(theoryOf(documentOf(power("skewed-power", 4), {{"kind", "quadratic"}})).alpha, 0);
}

TEST(Alpha, IsUnknownRatherThanZeroWhereOnlyTheClosedFormReaches) {
  const TheoryReport report = theoryOf(documentOf(power("skewed-power", 1.001)));
  EXPECT_EQ(report.assumptions[kA4].second.status, Finding::kHolds);
  EXPECT_TRUE(std::isnan(report.alpha));
}

TEST(Assumptions, SeparateTheTwoExplicitMethods) {
  const TheoryReport quartic = theoryOf(documentOf(power("skewed-power", 4)));
  EXPECT_EQ(itemsThatAre(Finding::kViolated, quartic.assumptions), "D1 D5");
  EXPECT_EQ(quartic.groups, (decltype(quartic.groups){{"A", Finding::kHolds},
                                                      {"B", Finding::kHolds},
                                                      {"C", Finding::kHolds},
                                                      {"D", Finding::kViolated}}));
  EXPECT_NEAR(quartic.assumptions[kC1].second.constant, 4.0 / 3, 1e-9);

  const TheoryReport sharp = theoryOf(documentOf(power("separable-power", 8.0 / 7)));
  EXPECT_EQ(itemsThatAre(Finding::kViolated, sharp.assumptions), "C2 C3");
  EXPECT_EQ(sharp.groups[3].second, Finding::kHolds);
  EXPECT_NEAR(sharp.assumptions[kD3].second.constant, 8 * 7, 0.5);
}

TEST(Assumptions, GiveASequenceThatCanBeChecked) {
  // f = x⁴/4 and k = ¾|p|^(4/3): D5's ratio is x⁶|p|^(-2/3)/(3H).
  const Finding finding =
      theoryOf(documentOf(power("separable-power", 4), {{"kind", "matched"}}, 1)).assumptions[kD5].second;
  ASSERT_EQ(finding.witnesses.size(), 4U);
  for (const Witness& witness : finding.witnesses) {
    const double x = witness.x[0];
    const double p = std::abs(witness.p[0]);
    const double energy = std::pow(x, 4) / 4 + 0.75 * std::pow(p, 4.0 / 3);
    EXPECT_NEAR(witness.ratio * 3 * energy * std::pow(p, 2.0 / 3) / std::pow(x, 6), 1, 1e-3);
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
  const TheoryReport report = theoryOf(documentOf(tails(2, 8), {{"kind", "relativistic"}}));
  EXPECT_EQ(itemsThatAre(Finding::kViolated, report.assumptions), "D4 D5");
  EXPECT_NEAR(report.alphaDecay, 1.0 / 7, 1e-3);
  EXPECT_EQ(itemsThatAre(Finding::kViolated, report.theorem.conditions), "positiveAlpha");
}

TEST(Assumptions, NameTheGroupsThatAMethodNeeds) {
  const auto reportFor = [](const Json& method) {
    return checkTheory(Experiment(documentWith({{"kind", "quadratic"}}, 2, method, 0).dump()), 0);
  };
  const TheoryReport momentum =
      reportFor({{"kind", "momentum"}, {"stepSize", 0.1}, {"damping", 0.5}}).value();
  EXPECT_EQ(momentum.needs, "ABC");
  EXPECT_EQ(itemsThatAre(Finding::kHolds, momentum.assumptions), "A1 A2 A3 A4 B C1 C2 C3 D1 D2 D3 D4 D5");
  EXPECT_EQ(reportFor({{"kind", "second-explicit"}, {"stepSize", 0.1}, {"damping", 0.5}}).value().needs,
            "ABD");
  EXPECT_FALSE(reportFor({{"kind", "gradient-descent"}, {"stepSize", 0.1}}));
}

TEST(Theorem, GivesItsConstantsOrTheConditionThatFails) {
  Json document = documentOf(power("skewed-power", 4));
  const TheoremReport theorem = theoryOf(document).theorem;
  EXPECT_EQ(theorem.status, Finding::kHolds);
  EXPECT_EQ(theorem.startEnergy, 81.0625);
  EXPECT_EQ(theorem.rate, 0.0625);
  EXPECT_EQ(theorem.beta, 0.25);

  document["methods"][0]["damping"] = 1;
  document["startMomentum"] = {{"kind", "point"}, {"x", {1, 0}}};
  const TheoremReport pushed = theoryOf(document).theorem;
  EXPECT_EQ(itemsThatAre(Finding::kViolated, pushed.conditions), "atRest damping");
  EXPECT_EQ(pushed.startEnergy, 81.8125);
  EXPECT_TRUE(std::isnan(pushed.rate));

  for (const int dimension : {2, 10, 2000}) {
    const TheoryReport valley =
        theoryOf(documentOf({{"kind", "rosenbrock"}}, {{"kind", "relativistic"}}, dimension));
    EXPECT_EQ(valley.theorem.conditions[kConvexF].second.status, Finding::kViolated) << dimension;
  }
}

TEST(Suggestion, RecoversTheExponentsOfPowerTails) {
  Uniform uniform(3);
  for (const int dimension : {1, 2, 7, 200, 5000}) {
    const double near = uniform(1.1, 10);
    const double far = uniform(1.1, 10);
    const Json document = documentOf(tails(near, far, uniform(1.2, 6)), {{"kind", "matched"}}, dimension);
    const SuggestionReport report = suggestKinetic(Experiment(document.dump()));
    ASSERT_EQ(report.verdict, Suggestion::kMatched) << document;
    EXPECT_NEAR(report.kinetic.near.value(), near / (near - 1), 1e-3);
    EXPECT_NEAR(report.kinetic.far.value(), far / (far - 1), 1e-3);
  }
}

TEST(Suggestion, DoesNotMistakeAHighPowerForAFlatDirection) {
  const Json document = documentOf(power("separable-power", 20), {{"kind", "matched"}}, 5000);
  EXPECT_EQ(suggestKinetic(Experiment(document.dump())).far, 20);
}

TEST(Suggestion, DoesNotCallRosenbrockMatched) {
  const Json document = documentOf({{"kind", "rosenbrock"}}, {{"kind", "quadratic"}});
  const SuggestionReport report = suggestKinetic(Experiment(document.dump()));
  EXPECT_EQ(report.verdict, Suggestion::kDirectionDependent);
  EXPECT_EQ(report.kinetic.kind, "relativistic");
  EXPECT_FALSE(report.kinetic.near || report.kinetic.far);
  EXPECT_EQ(report.f.value().greatest.far, 4);
  EXPECT_NEAR(report.f.value().least.far, 1, 0.01);
}

TEST(GrowthCurves, OfAQuadraticFollowItsExtremeEigenvalues) {
  const Json document = documentOf({{"kind", "quadratic"}, {"condition", 50}}, {{"kind", "quadratic"}}, 5);
  const GrowthCurves report = growthCurves(Experiment(document.dump()), 0);
  for (std::size_t at = 0; at < report.radii.size(); ++at) {
    const double half = std::pow(report.radii[at], 2) / 2;
    const auto factor = [&](const CurveReport& curve) { return curve.values[at] / half; };
    EXPECT_NEAR(factor(report.f.value().least), 1, 1e-9);
    EXPECT_NEAR(factor(report.f.value().greatest), 50, 1e-9);
    EXPECT_NEAR(factor(report.conjugate.value().least), 0.02, 1e-9);
    EXPECT_NEAR(factor(report.conjugate.value().greatest), 1, 1e-9);
    EXPECT_NEAR(factor(report.k.value().least), 1, 1e-9);
  }
  EXPECT_EQ(report.k.value().convex.status, Finding::kNoViolationFound);
  EXPECT_EQ(report.k.value().leastAtZero.status, Finding::kNoViolationFound);
}

TEST(GrowthCurves, ShowTheConjugateExponents) {
  for (const int dimension : {2, 40'000}) {
    const Json document = documentOf(tails(3, 8), {{"kind", "matched"}}, dimension);
    const GrowthCurves report = growthCurves(Experiment(document.dump()), 0);
    for (const ProfileReport& curve :
         std::array<ProfileReport, 2>{report.conjugate.value(), report.k.value()}) {
      EXPECT_NEAR(curve.least.near, 1.5, 0.02) << dimension;
      EXPECT_NEAR(curve.greatest.far, 8.0 / 7, 0.02) << dimension;
    }
  }
}

}  // namespace
}  // namespace hdlab::test
