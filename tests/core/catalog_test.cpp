// Tests that run over everything in the catalog, so that a new entry is covered without a word here.
#include <cmath>
#include <numeric>

#include "analysis/tune/step_size_search.hpp"
#include "catalog/kinetic/kinetic.hpp"
#include "catalog/objective/formula.hpp"
#include "catalog/penalty/penalty.hpp"
#include "experiment/sweep.hpp"
#include "support.hpp"

namespace hdlab::test {
namespace {

const Json kQuartic{{"kind", "skewed-power"}};
const Json kFirstExplicit{{"kind", "first-explicit"}, {"stepSize", 0.01}, {"damping", 0.9}};

// Every real parameter somewhere in its slider's range.
Json randomized(const Kind& kind, Uniform& uniform) {
  Json object = fresh(kind);
  for (const Parameter& parameter : kind.parameters) {
    const auto [low, high, logarithmic] = parameter.slider;
    if (parameter.type != Type::kReal || high <= low) continue;
    object[parameter.name] =
        logarithmic ? std::exp(uniform(std::log(low), std::log(high))) : uniform(low, high);
  }
  return object;
}

Point gradientOf(Function& function, const Point& x, double* value = nullptr) {
  Block gradient(x.size());
  Lanes values(2);
  function.evaluate(x, gradient, &values);
  if (value != nullptr) *value = values[0];
  return gradient;
}

void expectFiniteDifferencesAgree(Function& function, int dimension, Uniform& uniform) {
  const Point x = Point::NullaryExpr(dimension, [&] { return uniform(-1.5, 1.5); });
  const Point gradient = gradientOf(function, x);
  for (int i = 0; i < dimension; ++i) {
    const double h = 1e-6;
    double ahead = 0;
    double behind = 0;
    gradientOf(function, x + h * Eigen::VectorXd::Unit(dimension, i).array(), &ahead);
    gradientOf(function, x - h * Eigen::VectorXd::Unit(dimension, i).array(), &behind);
    EXPECT_NEAR(gradient[i], (ahead - behind) / (2 * h),
                1e-6 * gradient.abs().maxCoeff() + 1e-9 * std::abs(ahead));
  }
}

std::unique_ptr<Function> kineticOf(const Experiment& experiment) {
  const Settings document = experiment.settings(1);
  return hdlab::kineticOf(document.element("methods", 0), document.child("objective"));
}

TEST(EveryObjective, HasTheGradientOfItsValue) {
  Uniform uniform(1);
  for (const ObjectiveEntry& entry : objectives()) {
    for (const int dimension : someDimensions(entry)) {
      for (const Json& objective :
           {fresh(entry.kind), randomized(entry.kind, uniform), randomized(entry.kind, uniform)}) {
        SCOPED_TRACE(objective.dump());
        const Experiment experiment(documentWith(objective, dimension, kFirstExplicit, 0).dump());
        expectFiniteDifferencesAgree(*makeObjective(experiment.settings(1).child("objective")).function,
                                     dimension, uniform);
        expectFiniteDifferencesAgree(*kineticOf(experiment), dimension, uniform);
      }
    }
  }
}

TEST(AnEntryGivenByItsFormula, ReadsItsParametersByTheirSymbols) {
  const Json cubic{{"kind", "separable-power"}, {"power", 3}};
  const Experiment experiment(documentWith(cubic, 2, kFirstExplicit, 0).dump());
  const Objective made = objective::fromExpression(experiment.settings(1).child("objective"), {1, -2}, {{0}});
  double value = 0;
  const Point gradient = gradientOf(*made.function, made.start, &value);
  EXPECT_DOUBLE_EQ(value, (1.0 + 8) / 3);
  EXPECT_DOUBLE_EQ(gradient[1], -4);
}

TEST(EveryObjective, IsFlatAndLeastAtItsMinimizers) {
  for (const ObjectiveEntry& entry : objectives()) {
    for (const int dimension : someDimensions(entry)) {
      const Experiment experiment(documentWith(fresh(entry.kind), dimension, kFirstExplicit, 0).dump());
      const Objective objective = makeObjective(experiment.settings(1).child("objective"));
      for (const Point& minimizer : objective.minimizers) {
        double value = 0;
        EXPECT_LT(lengthOf(gradientOf(*objective.function, minimizer, &value)), 1e-12) << entry.kind.name;
        EXPECT_NEAR(value, objective.minimum[0], 1e-14 * (1 + std::abs(value))) << entry.kind.name;
      }
    }
  }
}

TEST(EveryKineticEnergy, HasTheGradientOfItsValueAndRestsAtZero) {
  Uniform uniform(2);
  for (const KineticEntry& entry : kinetics()) {
    for (int trial = 0; trial < 8; ++trial) {
      Json method = kFirstExplicit;
      method["kinetic"] = trial == 0 ? fresh(entry.kind) : randomized(entry.kind, uniform);
      SCOPED_TRACE(method.dump());
      const auto kinetic = kineticOf(Experiment(documentWith({{"kind", "quadratic"}}, 3, method, 0).dump()));
      expectFiniteDifferencesAgree(*kinetic, 3, uniform);
      double value = 1;
      EXPECT_TRUE((gradientOf(*kinetic, Point::Zero(3), &value) == 0).all());
      EXPECT_EQ(value, 0);
    }
  }
}

TEST(EveryMethod, SolvesABowlWithTheStepSizeFoundForIt) {
  for (const MethodEntry& entry : freeMethods()) {
    Json document = documentWith({{"kind", "quadratic"}, {"condition", 10}}, 3, fresh(entry.kind), 1000);
    StepSizeSearch search(Experiment(document.dump()), 0);
    while (!search.advance(1e6)) {
    }
    document["methods"][0]["stepSize"] = search.best();
    const Outcome outcome = runAlone(document);
    EXPECT_LT(outcome.gap, 1e-3) << entry.kind.name;
    EXPECT_GE(outcome.gradients, outcome.steps) << entry.kind.name;
  }
}

// Every method, objective, energy and noise, each in turn beside ordinary others.
std::vector<Json> documentsCoveringTheCatalog() {
  std::vector<Json> documents;
  const auto add = [&](const Json& objective, int dimension, const Json& method, const Json& noise) {
    documents.push_back(documentWith(objective, dimension, method, 70));
    documents.back()["noise"] = noise;
    documents.back()["start"] = documents.back()["startMomentum"] = {{"kind", "random"}, {"radius", 1}};
  };
  const Json someNoise{{"kind", "multiplicative"}, {"variance", 0.3}};
  for (const MethodEntry& entry : freeMethods())
    add({{"kind", "power-tails"}, {"far", 3}}, 3, fresh(entry.kind), someNoise);
  for (const PenaltyEntry& entry : penalties()) {
    add({{"kind", "rosenbrock"}}, 3, fresh(findKind(methods(), entry.isSet ? "frank-wolfe" : "fista")->kind),
        someNoise);
    documents.back()["penalty"] = fresh(entry.kind);
  }
  Json regression = fresh(findKind(objectives(), "regression")->kind);
  for (const NoiseEntry& entry : noises())
    add(entry.kind.needsData ? regression : Json{{"kind", "quadratic"}}, 3, kFirstExplicit,
        fresh(entry.kind));
  regression["ridge"] = 0.01;
  for (const char* loss : {"squared", "power", "huber", "logistic"}) {
    regression["loss"] = loss;
    add(regression, 3, kFirstExplicit, {{"kind", "none"}});
    add(regression, 3, kFirstExplicit, {{"kind", "minibatch"}, {"size", 67}});
  }
  add(kQuartic, 4, kFirstExplicit, {{"kind", "multiplicative"}, {"variance", 1}, {"perCoordinate", false}});
  for (const ObjectiveEntry& entry : objectives()) {
    for (const int dimension : someDimensions(entry))
      add(fresh(entry.kind), dimension, kFirstExplicit, someNoise);
  }
  for (const KineticEntry& entry : kinetics()) {
    add({{"kind", "quadratic"}}, 3, kFirstExplicit, someNoise);
    documents.back()["methods"][0]["kinetic"] = fresh(entry.kind);
  }
  return documents;
}

TEST(EveryRun, HasTheSameBitsInABlockOfAnyWidth) {
  for (const Json& document : documentsCoveringTheCatalog()) {
    const Outcome alone = runAlone(document, 5);
    for (const int width : {2, 4, 16}) {
      std::vector<int> replicates(width);
      std::iota(replicates.rbegin(), replicates.rend(), 4);
      EXPECT_TRUE(sameBits(runBlock(Experiment(document.dump()), replicates)[width - 2], alone)) << document;
    }
  }
}

// A sweep then gives each value a block of its own.
bool shapesBlock(Json document, const std::string& path, const Json& value) {
  document["sweep"] = Json::array({{{"path", path}, {"values", Json::array({value, value})}}});
  return refusalOf(document.dump()).empty() && Sweep(Experiment(document.dump())).axes()[0].structural;
}

// The factors mix whole, simple and awkward exponents in one block, and runs that diverge with ones that go
// on.
TEST(EveryRealParameter, CanDifferByLane) {
  for (const Json& given : documentsCoveringTheCatalog()) {
    const Experiment experiment(given.dump());
    const Json document = Json::parse(experiment.text());
    const Json leaves = document.flatten();
    for (const auto& [pointer, value] : leaves.items()) {
      if (!value.is_number_float()) continue;
      std::string path = pointer.substr(1);
      std::replace(path.begin(), path.end(), '/', '.');
      if (shapesBlock(document, path, value)) continue;
      Variation variation{experiment.field(path), {}};
      std::vector<Json> variants;
      for (const double factor : {1.0, 0.75, 1.037, 300.0}) {
        variants.push_back(document);
        variants.back()[Json::json_pointer(pointer)] = value.get<double>() * factor;
        if (!refusalOf(variants.back().dump()).empty()) variants.back() = document;
        variation.values.push_back(variants.back()[Json::json_pointer(pointer)]);
      }
      const auto together = runBlock(experiment, {0, 0, 0, 0}, 0, {&variation, 1});
      for (int lane = 0; lane < 4; ++lane) {
        EXPECT_TRUE(sameBits(together[lane], runAlone(variants[lane]))) << path << " in " << variants[lane];
      }
    }
  }
}

}  // namespace
}  // namespace hdlab::test
