// The measurements on functions of which no closed form is known to them, as with a typed formula.
#include <cmath>
#include <complex>

#include "analysis/theory/assumptions.hpp"
#include "analysis/theory/conjugate.hpp"
#include "analysis/theory/suggestion.hpp"
#include "catalog/kinetic/kinetic.hpp"
#include "support.hpp"

namespace hdlab::test {
namespace {

using namespace theory;
using Z = std::complex<double>;
using Formula = Z (*)(Z x, Z y);

#define FORMULA(expression) (+[]([[maybe_unused]] Z x, [[maybe_unused]] Z y) -> Z { return (expression); })

Z square(Z z) { return z * z; }
Z fourth(Z z) { return square(square(z)); }
Z absolute(Z z) { return z.real() == 0 ? 0 : z * std::copysign(1.0, z.real()); }
Z raised(Z z, double power) { return z.real() == 0 ? 0 : std::pow(absolute(z), power); }

// A formula in x and y, with its gradient by a complex step, which is exact to rounding.
class Typed final : public Function {
 public:
  explicit Typed(Formula formula) : formula_(formula) {}

  void evaluate(const Block& at, Block& gradient, Lanes* value) override {
    constexpr double kStep = 1e-80;
    gradient[0] = formula_({at[0], kStep}, at[1]).imag() / kStep;
    gradient[1] = formula_(at[0], {at[1], kStep}).imag() / kStep;
    const Z result = formula_(at[0], at[1]);
    *value = result.imag() == 0 ? result.real() : kNaN;
  }

 private:
  Formula formula_;
};

const Point kStart{{2.0, 1.0}};

Objective objectiveOf(Formula f) {
  return {std::make_unique<Typed>(f), Lanes::Constant(2, kNaN), {}, kStart};
}

Minimum minimumOf(Formula f, const Point& start = kStart) { return locateMinimum(objectiveOf(f), start); }

Suggestion suggestionOf(Formula formula) {
  const Minimum minimum = minimumOf(formula);
  if (!minimum.found()) return {Suggestion::kNoMinimum};
  Typed f(formula);
  return suggestionFor(measureGrowth(Bowl(f, minimum.point.x)));
}

Assessment assessmentOf(Formula f, Formula k) {
  Typed kinetic(k);
  return assess({objectiveOf(f), kinetic, 0.5, kStart, Point::Zero(2)});
}

std::string violatedIn(const Assessment& result) {
  constexpr std::array kNames{"A1", "A2", "A3", "A4", "B", "C1", "C2", "C3", "D1", "D2", "D3", "D4", "D5"};
  std::string names;
  for (int item = 0; item < kItemCount; ++item) {
    if (result.items[item].violated()) names += std::string(names.empty() ? "" : " ") + kNames[item];
  }
  return names;
}

constexpr Formula kPrintedPsi = FORMULA((fourth(x * x + y * y + 1.0) - 1.0) / 8.0);
constexpr Formula kQuartic = FORMULA(fourth(x + y) + fourth(x / 2.0 - y / 2.0));
constexpr Formula kMovedQuartic =
    FORMULA(fourth(x + y - std::numbers::pi) + fourth(x - y - std::numbers::e) + 5.0);
constexpr Formula kLogSumExp = FORMULA(log(exp(x) + exp(y) + exp(-x - y)));
constexpr Formula kHalfSquare = FORMULA((x * x + y * y) / 2.0);
constexpr Formula kFourThirds = FORMULA(0.75 * (raised(x, 4.0 / 3) + raised(y, 4.0 / 3)));

TEST(Minimum, IsFoundInValleysAtKinksAndInsideADomain) {
  const auto missOf = [](Formula f, const Point& expected, const Point& start = kStart) {
    const Minimum minimum = minimumOf(f, start);
    return minimum.status == Minimum::kEstimated ? lengthOf(minimum.point.x - expected) : kNaN;
  };
  const double pi = std::numbers::pi;
  const double e = std::numbers::e;
  EXPECT_EQ(missOf(FORMULA(100.0 * square(y - x * x) + square(1.0 - x)), Point{{1.0, 1.0}}, Point{{-1.2, 1}}),
            0);
  EXPECT_EQ(missOf(kQuartic, Point::Zero(2)), 0);
  EXPECT_EQ(missOf(kPrintedPsi, Point::Zero(2), Point{{1e20, -3e19}}), 0);
  EXPECT_LT(missOf(kMovedQuartic, Point{{(pi + e) / 2, (pi - e) / 2}}), 1e-7);
  EXPECT_LT(missOf(FORMULA(absolute(x - 0.5) + 3.0 * absolute(y + 2.0)), Point{{0.5, -2}}), 1e-7);
  EXPECT_LT(missOf(FORMULA(x * log(x) + y * log(y)), Point{{1 / e, 1 / e}}), 1e-12);
}

TEST(Minimum, IsNotASaddleOrASlopeWithoutEnd) {
  EXPECT_EQ(minimumOf(FORMULA(x * x - y * y), Point{{1.0, 0.0}}).status, Minimum::kUnbounded);
  EXPECT_EQ(minimumOf(FORMULA(x * x * x + y * y), Point::Zero(2)).status, Minimum::kUnbounded);
  EXPECT_EQ(minimumOf(FORMULA(x + y)).status, Minimum::kUnbounded);
  EXPECT_EQ(minimumOf(FORMULA(exp(-x) + y * y)).status, Minimum::kNotAttained);
  EXPECT_EQ(minimumOf(FORMULA(log(1.0 + exp(-x - y)))).status, Minimum::kNotAttained);
  EXPECT_EQ(minimumOf(FORMULA(log(-x))).status, Minimum::kUndefined);
  EXPECT_NEAR(minimumOf(FORMULA(x * x + fourth(y) - y * y), Point{{1.0, 0.0}}).point.value, -0.25, 1e-15);
}

TEST(Suggestion, SeesThroughRoundingNearTheMinimum) {
  const auto exponentsOf = [](Formula f) {
    const Suggestion suggestion = suggestionOf(f);
    return std::tuple(static_cast<int>(suggestion.verdict), suggestion.near, suggestion.far);
  };
  const auto matched = [](double near, double far) { return std::tuple(+Suggestion::kMatched, near, far); };
  EXPECT_EQ(exponentsOf(kPrintedPsi), matched(2, 8));
  EXPECT_EQ(exponentsOf(kQuartic), matched(4, 4));
  EXPECT_EQ(exponentsOf(kMovedQuartic), matched(4, 4));
  EXPECT_EQ(exponentsOf(FORMULA(fourth(x) - 4.0 * x * x * x + 6.0 * x * x - 4.0 * x + 1.0 + fourth(y))),
            matched(4, 4));
  EXPECT_EQ(exponentsOf(FORMULA(raised(x, 1.5) + raised(y - 1.0, 1.5) - 1000.0)), matched(1.5, 1.5));
  EXPECT_EQ(exponentsOf(FORMULA(square(x + 2.0 * y - 7.1) + 1e4 * square(2.0 * x + y - 5.0))), matched(2, 2));
}

TEST(Suggestion, SaysWhyNoEnergyMatches) {
  const auto verdictOf = [](Formula f) { return +suggestionOf(f).verdict; };
  EXPECT_EQ(verdictOf(FORMULA(x * x + fourth(y))), Suggestion::kDirectionDependent);
  EXPECT_EQ(verdictOf(FORMULA(square(x + y) + fourth(x - y))), Suggestion::kDirectionDependent);
  EXPECT_EQ(verdictOf(FORMULA(square(x + 0.37 * y) + fourth(0.61 * x - y) + 1.0)),
            Suggestion::kDirectionDependent);
  EXPECT_EQ(verdictOf(FORMULA(x * x + y * y + fourth(0.61 * x - y))), Suggestion::kDirectionDependent);
  EXPECT_EQ(verdictOf(kLogSumExp), Suggestion::kLinear);
  EXPECT_EQ(verdictOf(FORMULA(absolute(x) + absolute(y))), Suggestion::kLinear);
  EXPECT_EQ(verdictOf(FORMULA(cosh(x) + cosh(y))), Suggestion::kExponential);
  EXPECT_EQ(verdictOf(FORMULA(exp(x * x + y * y))), Suggestion::kExponential);
  EXPECT_EQ(verdictOf(FORMULA(1.0 - exp(-x * x - y * y))), Suggestion::kBounded);
  EXPECT_EQ(verdictOf(FORMULA(log(1.0 + x * x + y * y))), Suggestion::kSublinear);
  EXPECT_EQ(verdictOf(FORMULA(square(0.37 * x + y))), Suggestion::kFlatDirection);
  EXPECT_EQ(verdictOf(FORMULA(x * log(x) + y * log(y))), Suggestion::kUnmeasured);
  EXPECT_EQ(verdictOf(FORMULA(x * y)), Suggestion::kNoMinimum);
}

TEST(Conjugate, AgreesWithClosedFormsAtEveryScale) {
  Typed quartic(kQuartic);
  const Bowl bowl(quartic, Point::Zero(2));
  Uniform uniform(5);
  for (int trial = 0; trial < 200; ++trial) {
    const Point p = std::pow(10, uniform(-12, 12)) * Point{{uniform(-1, 1), uniform(-1, 1)}};
    const double expected =
        3 * (std::pow(std::abs(p[0] + p[1]) / 8, 4.0 / 3) + std::pow(std::abs(p[0] - p[1]) / 4, 4.0 / 3));
    EXPECT_NEAR(conjugateAt(bowl, p).value / expected, 1, 1e-7);
  }
  // The conjugate of √(1 + r²) - 1 is 1 - √(1 - ‖p‖²) inside the unit ball, and +∞ outside.
  Typed hyperbola(FORMULA(sqrt(1.0 + x * x + y * y)));
  const Bowl cone(hyperbola, Point::Zero(2));
  EXPECT_NEAR(conjugateAt(cone, Point{{0.36, 0.48}}).value, 0.2, 1e-9);
  EXPECT_EQ(conjugateAt(cone, Point{{1.0, 0.5}}).value, kInfinity);
  EXPECT_TRUE(std::isnan(conjugateAt(cone, Point{{1e-8, 0}}).value));
}

TEST(Sampling, NeverClaimsProofAndSurvivesRounding) {
  const Assessment quartic = assessmentOf(kQuartic, kFourThirds);
  EXPECT_NEAR(quartic.infimum, 1.122, 1e-3);
  for (int item = 0; item < kItemCount; ++item)
    EXPECT_EQ(quartic.items[item].status == Finding::kHolds, item == kA3);
  EXPECT_EQ(violatedIn(quartic), "D1 D5");
  EXPECT_EQ(violatedIn(assessmentOf(kMovedQuartic, kFourThirds)), "D1 D5");
  EXPECT_EQ(violatedIn(assessmentOf(kPrintedPsi, FORMULA((pow(x * x + y * y + 1.0, 4.0 / 7) - 1.0) * 0.875))),
            "D5");
  EXPECT_EQ(violatedIn(assessmentOf(FORMULA(x * x + fourth(y)), FORMULA(x * x + raised(y, 4.0 / 3)))),
            "D1 D5");
  EXPECT_EQ(violatedIn(assessmentOf(FORMULA(square(x - 0.3) + square(x + y / 3.0) + 7.0), kHalfSquare)), "");
}

TEST(Sampling, FindsAlphaAtAnyScaleAndOnEitherSide) {
  // The conjugate of c‖x‖² is ‖p‖²/4c, so α* = 2c for the least c.
  EXPECT_NEAR(assessmentOf(FORMULA(1e-12 * (x * x + y * y)), kHalfSquare).alpha, 2e-12, 1e-17);
  EXPECT_NEAR(assessmentOf(FORMULA((x.real() < 0 ? 0.05 : 3) * x * x + y * y), kHalfSquare).alpha, 0.1, 1e-6);
  EXPECT_NEAR(
      assessmentOf(FORMULA(square(0.6 * x + 0.8 * y) + square(0.08 * x - 0.06 * y)), kHalfSquare).alpha, 0.02,
      1e-7);
}

TEST(Sampling, FindsWhatIsWrongWithAFunctionOrAnEnergy) {
  const auto reasonOf = [](Item item, Formula f, Formula k) -> std::string {
    const Finding finding = assessmentOf(f, k).items[item];
    return std::string(finding.violated() ? finding.reason : "");
  };
  EXPECT_EQ(reasonOf(kA1, FORMULA(x * x - y * y), kHalfSquare), "not-convex");
  EXPECT_EQ(reasonOf(kA1, FORMULA(x + y), kHalfSquare), "no-minimum");
  EXPECT_EQ(reasonOf(kA1, FORMULA(square(x + y)), kHalfSquare), "flat-direction");
  EXPECT_EQ(reasonOf(kA1, FORMULA(absolute(x) + y * y), kHalfSquare), "kink");
  EXPECT_EQ(reasonOf(kA1, kLogSumExp, kHalfSquare), "");
  EXPECT_EQ(reasonOf(kA2, kHalfSquare, FORMULA(log(1.0 + x * x + y * y))), "not-convex");
  EXPECT_EQ(reasonOf(kA2, kHalfSquare, FORMULA(x * x + y * y + 0.01 * x)), "lower-point");
  EXPECT_EQ(reasonOf(kA2, kHalfSquare, FORMULA(x * x + y * y + 1.0)), "not-zero-at-rest");
  EXPECT_EQ(reasonOf(kA4, kLogSumExp, kHalfSquare), "conjugate-infinite");
  EXPECT_EQ(reasonOf(kA4, FORMULA(square(x + 0.37 * y) + fourth(0.61 * x - y)), kHalfSquare), "both-near");
  EXPECT_EQ(reasonOf(kC1, kHalfSquare, FORMULA(cosh(x) + cosh(y) - 2.0)), "p-far");
  EXPECT_EQ(assessmentOf(FORMULA(x + y), kHalfSquare).items[kB].status, Finding::kUnchecked);
}

TEST(Sampling, GivesAPairOfPointsThatShowsAConcavity) {
  Typed k(FORMULA(log(1.0 + x * x + y * y)));
  const std::vector<Witness> pair =
      assess({objectiveOf(kHalfSquare), k, 0.5, kStart, kStart}).items[kA2].witnesses;
  ASSERT_EQ(pair.size(), 2U);
  const Sample from = sampleOf(k, pair[0].p);
  EXPECT_LT(sampleOf(k, pair[1].p).value, from.value + dot(from.gradient, pair[1].p - pair[0].p));
}

// A built-in function with its matched energy, with the closed forms withheld.
Assessment sampled(const Json& objective, int dimension) {
  const Experiment experiment(
      documentWith(objective, dimension, {{"kind", "gradient-descent"}, {"stepSize", 1}}, 0).dump());
  const Settings settings = experiment.settings(1).child("objective");
  const Objective f = makeObjective(settings);
  return assess({f, *settings.entryIn(objectives()).matched(settings), 0.5, f.start, Point::Zero(dimension)});
}

TEST(Sampling, RaisesNoFalseAlarmOnMatchedPairs) {
  Uniform uniform(7);
  for (const int d : {2, 2, 2, 2, 4, 6, 12, 120, 1002}) {
    const double flat = uniform(2.1, 10);
    const double sharp = uniform(1.1, 1.9);
    for (const char* kind : {"skewed-power", "separable-power"}) {
      EXPECT_EQ(violatedIn(sampled({{"kind", kind}, {"power", flat}}, d)), "D1 D5")
          << kind << flat << " " << d;
      EXPECT_EQ(violatedIn(sampled({{"kind", kind}, {"power", sharp}}, d)), "C2 C3")
          << kind << sharp << " " << d;
    }
    const auto tails = [&](double near, double far) {
      const Json objective{{"kind", "power-tails"}, {"near", near}, {"far", far}};
      return violatedIn(sampled(objective, d));
    };
    EXPECT_EQ(tails(flat, uniform(2, 10)), "D5") << flat << " " << d;
    EXPECT_EQ(tails(sharp, uniform(1.1, 2)), "C3") << sharp << " " << d;
    EXPECT_EQ(tails(sharp, flat), "C3 D5") << sharp << " " << flat << " " << d;
    EXPECT_EQ(violatedIn(sampled({{"kind", "quadratic"}, {"condition", std::pow(10, uniform(0, 6))}}, d)), "")
        << d;
  }
}

}  // namespace
}  // namespace hdlab::test
