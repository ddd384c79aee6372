// Formulas in documents and runs.
#include <cmath>

#include "analysis/view/landscape.hpp"
#include "catalog/kinetic/kinetic.hpp"
#include "experiment/formulas.hpp"
#include "run/minima.hpp"
#include "support.hpp"

namespace hdlab::test {
namespace {

const Json kDescent{{"kind", "gradient-descent"}, {"stepSize", 0.1}};

Json typed(const char* expression, const char* more = "{}") {
  Json object = Json::parse(more);
  object["kind"] = "formula";
  object["expression"] = expression;
  return object;
}

Json withEnergy(const Json& kinetic, const char* kind = "first-explicit") {
  return {{"kind", kind}, {"stepSize", 0.1}, {"damping", 1}, {"kinetic", kinetic}};
}

Experiment on(const Json& objective, int dimension = 2, const Json& method = kDescent) {
  return Experiment(documentWith(objective, dimension, method, 0).dump());
}

TEST(TypedRun, WithNoMinimumGivesFItselfAndNeverConverges) {
  const Outcome outcome = runAlone(documentWith(typed("x^2 - 3"), 1, kDescent, 500));
  EXPECT_EQ(outcome.status, Status::kCompleted);
  EXPECT_EQ(outcome.gap, -3);
  EXPECT_TRUE(std::isnan(outcome.stepsToTarget));
  LandscapeTask task(on(typed("0x - 3")), {0, 1, 0, 1});
  task.advance(1);
  EXPECT_EQ(task.grid().gaps[0], -3);
  const Plane graph(on(typed("x^2 - 3", R"({"minimizer": {"kind": "constant", "value": 0}})"), 1));
  EXPECT_EQ(graph.minimizers()[0][1], -3);
}

TEST(TypedRun, FailsBelowAWrongMinimumButNotJustBelow) {
  const Outcome wrong = runAlone(documentWith(typed("x^2 - 0.5", R"({"minimum": 0})"), 1, kDescent, 500));
  EXPECT_EQ(wrong.status, Status::kFailed);
  EXPECT_EQ(wrong.steps, 2);
  EXPECT_EQ(std::stod(wrong.reason.substr(wrong.reason.rfind(' '))), wrong.f);
  const Outcome close = runAlone(documentWith(typed("x^2 - 1e-10", R"({"minimum": 0})"), 1, kDescent, 500));
  EXPECT_EQ(close.status, Status::kConverged);
  EXPECT_EQ(close.gap, 0);
}

TEST(TypedRun, FailsOutsideTheDomainAndDivergesOnOverflow) {
  const std::vector<std::pair<const char*, const char*>> cases{{"log(x)", "logarithm"},
                                                               {"sqrt(x)", "square root"},
                                                               {"x^1.5 + x", "fractional power"},
                                                               {"1/(x - 1)", "divides by 0"},
                                                               {"x + log(-1)", "logarithm"},
                                                               {"-exp(x^2)", ""},
                                                               {"-x^4 + log(1 + x^2) + x^2/9", ""},
                                                               {"tanh(x) + 1e308 sin(1e9(x - 1))", ""}};
  for (const auto& [text, reason] : cases) {
    const Outcome outcome = runAlone(documentWith(typed(text), 1, kDescent, 500));
    EXPECT_EQ(outcome.status, *reason == 0 ? Status::kDiverged : Status::kFailed) << text;
    EXPECT_NE(outcome.reason.find(reason), std::string::npos) << text;
  }
  for (const char* kind : {"first-explicit", "second-explicit"}) {
    const Outcome outcome =
        runAlone(documentWith({{"kind", "quadratic"}}, 2, withEnergy(typed("p1^2 + log(1 + p2)"), kind), 50));
    EXPECT_EQ(outcome.status, Status::kFailed);
    EXPECT_EQ(outcome.reason,
              "The kinetic energy k left its domain: it takes the logarithm (log) of a negative number.");
  }
}

TEST(TypedRun, FailsWhereItLooksAheadOutsideTheDomain) {
  for (const double stepSize : {0.01, 0.02, 0.05, 0.1, 0.2}) {
    const Json method{{"kind", "relativistic-descent"}, {"stepSize", stepSize}};
    const Outcome outcome = runAlone(documentWith(typed("sqrt(x)"), 1, method, 500));
    EXPECT_EQ(outcome.status, Status::kFailed) << stepSize;
    EXPECT_LT(outcome.x[0], 0) << stepSize;
  }
}

TEST(TypedRun, GoesOnAfterATrialOutsideTheDomain) {
  Batch batch(Experiment(documentWith(typed("x - log(x)"), 1, kDescent, 5).dump()), 0, std::array{0});
  Block gradient(1);
  Lanes value(2);
  batch.objective().function->evaluate(Block::Constant(1, -1), gradient, &value);
  EXPECT_TRUE(std::isnan(value[0]) && std::isnan(gradient[0]));
  batch.step();
  EXPECT_FALSE(batch.finished());
}

TEST(TypedRun, MeasuresEnergyFromRest) {
  Json document = documentWith({{"kind", "quadratic"}}, 1, withEnergy(typed("p^2/2 + 5")), 2000);
  document["tolerance"] = 1e-10;
  const Outcome outcome = runAlone(document);
  EXPECT_EQ(restEnergy(Experiment(document.dump()).settings(1).element("methods", 0).child("kinetic")), 5);
  document["methods"][0]["kinetic"] = {{"kind", "quadratic"}};
  EXPECT_EQ(outcome.status, Status::kConverged);
  EXPECT_TRUE(sameBits(outcome, runAlone(document)));
}

TEST(TypedRun, LetsParametersAndTheMinimumDifferByLane) {
  for (const char* minimum :
       {R"({"minimum": "n a - 3a", "parameters": {"a": 2}})", R"({"minimum": 0, "parameters": {"a": 2}})"}) {
    Json document = documentWith(typed("sum(i=1..n, (x[i] - 2)^a) + norm(x, a)^a", minimum), 3, kDescent, 40);
    const Experiment experiment(document.dump());
    std::vector<Variation> variations{{experiment.field("objective.parameters.a"), {2, 4, 2.5, 2}}};
    const bool numeric = document["objective"]["minimum"].is_number();
    if (numeric) variations.push_back({experiment.field("objective.minimum"), {0, 1, 2, 6}});
    const auto together = runBlock(experiment, {0, 0, 0, 0}, 0, variations);
    EXPECT_EQ(together[2].status, Status::kFailed);
    EXPECT_EQ(together[3].status, numeric ? Status::kConverged : Status::kCompleted);
    for (int lane = 0; lane < 4; ++lane) {
      document["objective"]["parameters"]["a"] = variations[0].values[lane];
      if (numeric) document["objective"]["minimum"] = variations[1].values[lane];
      EXPECT_TRUE(sameBits(together[lane], runAlone(document)));
    }
  }
}

TEST(TypedDocument, RefusalsNameTheField) {
  const std::vector<std::pair<Json, const char*>> cases{
      {typed("(x + y"), "objective.expression: at character 7: Expected \")\" to close the bracket"},
      {typed("x + z"), "objective.expression: at character 5: There is no coordinate with index 3"},
      {typed("w x"), "objective.parameters.w: is missing."},
      {typed("x", R"({"parameters": {"n": 1}})"), "objective.parameters.n: cannot name a parameter."},
      {typed("x", R"({"parameters": {"a": "1"}})"), "objective.parameters.a: must be a number"},
      {typed("x", R"({"minimum": "2x"})"), "objective.minimum: at character 2:"},
      {typed("x", R"({"minimum": "1/0"})"), "objective.minimum: must come to a finite number."},
      {typed("x", R"({"minimizer": {"kind": "default"}})"),
       "objective.minimizer.kind: must be point or constant."},
      {typed("x", R"({"minimizer": {"kind": "point", "x": [1]}})"),
       "objective.minimizer.x: has 1 coordinates"}};
  for (const auto& [objective, message] : cases) {
    EXPECT_EQ(refusalOf(documentWith(objective, 2, kDescent, 0).dump()).substr(0, std::strlen(message)),
              message);
  }
  EXPECT_TRUE(refusalOf(documentWith(typed("x"), 2, withEnergy(typed("p3")), 0).dump())
                  .starts_with("methods.0.kinetic.expression"));
}

void expectSameFunction(Function& builtIn, Function& opened, int dimension, Uniform& uniform) {
  for (const double scale : {0.0, 1e-9, 1.5}) {
    const Point x = Point::NullaryExpr(dimension, [&] { return uniform(-scale, scale); });
    Block want(dimension);
    Block got(dimension);
    Lanes wantValue(2);
    Lanes gotValue(2);
    builtIn.evaluate(x, want, &wantValue);
    opened.evaluate(x, got, &gotValue);
    EXPECT_NEAR(gotValue[0], wantValue[0], 1e-13 * std::abs(wantValue[0]));
    EXPECT_LE(lengthOf(got - want), 1e-13 * lengthOf(want));
  }
}

std::unique_ptr<Function> energyOf(const Experiment& experiment) {
  return kineticOf(experiment.settings(1).element("methods", 0), experiment.settings(1).child("objective"));
}

Json awkward(const Kind& kind, Uniform& uniform) {
  Json object = fresh(kind);
  for (const Parameter& parameter : kind.parameters) {
    if (parameter.type == Type::kReal) object[parameter.name] = uniform(1.3, 5);
  }
  return object;
}

TEST(EveryBuiltIn, OpensAsAnEqualFormula) {
  Uniform uniform(3);
  for (const ObjectiveEntry& entry : objectives()) {
    for (const int dimension : entry.expression.empty() ? std::vector<int>() : someDimensions(entry)) {
      for (const KineticEntry& kinetic : kinetics()) {
        if (kinetic.kind.name == "matched" && entry.matched == nullptr) continue;
        const Experiment given =
            on(awkward(entry.kind, uniform), dimension, withEnergy(awkward(kinetic.kind, uniform)));
        SCOPED_TRACE(given.text());
        const Experiment opened = on(Json::parse(objectiveAsFormula(given)), dimension,
                                     withEnergy(Json::parse(kineticAsFormula(given, 0))));
        const Objective builtIn = makeObjective(given.settings(1).child("objective"));
        const Objective asFormula = makeObjective(opened.settings(1).child("objective"));
        expectSameFunction(*builtIn.function, *asFormula.function, dimension, uniform);
        expectSameFunction(*energyOf(given), *energyOf(opened), dimension, uniform);
        EXPECT_EQ(asFormula.minimum[0], builtIn.minimum[0]);
        EXPECT_TRUE((asFormula.minimizers.at(0) == builtIn.minimizers[0]).all());
      }
    }
  }
}

TEST(Gallery, AgreesWithThePrintedForms) {
  const double x = 0.7;
  const double y = -1.3;
  const double ripples = std::cos(2 * M_PI * x) + std::cos(2 * M_PI * y);
  const std::vector<std::pair<const char*, double>> cases{
      {"rastrigin", 20 + x * x + y * y - 10 * ripples},
      {"ackley", 20 + M_E - 20 * std::exp(-0.2 * std::sqrt((x * x + y * y) / 2)) - std::exp(ripples / 2)},
      {"log-sum-exp", std::log((std::exp(x) + std::exp(-x) + std::exp(y) + std::exp(-y)) / 4)},
      {"zakharov", x * x + y * y + std::pow(x / 2 + y, 2) + std::pow(x / 2 + y, 4)}};
  for (const auto& [kind, value] : cases) {
    Json document = documentWith({{"kind", kind}}, 2, kDescent, 0);
    document["start"] = {{"kind", "point"}, {"x", {x, y}}};
    EXPECT_NEAR(runAlone(document).f, value, 1e-14 * value) << kind;
  }
  EXPECT_EQ(runAlone(documentWith({{"kind", "powell"}}, 4, kDescent, 0)).f, 215);
}

TEST(RoundingFloor, IsWhereAFormulaCancels) {
  for (const char* known :
       {"{}", R"({"minimum": 0})", R"({"minimum": 0, "minimizer": {"kind": "constant", "value": 0}})"}) {
    EXPECT_NEAR(std::log10(roundingFloor(on(typed("((norm(x)^2 + 1)^4 - 1)/8", known)))), -16, 0.5);
    EXPECT_EQ(roundingFloor(on(typed("(x+y)^4 + (x/2 - y/2)^4", known))), 0);
  }
  EXPECT_NEAR(std::log10(roundingFloor(on(typed("cosh(x - 3) + 5(y + 1)^2 - 1", R"({"minimum": 0})")))), -16,
              0.5);
  EXPECT_EQ(roundingFloor(on(typed("x^2 + 100", R"({"minimum": 100})"))), 1e-12);
  for (const char* kind : {"power-tails", "rastrigin", "ackley", "log-sum-exp"}) {
    EXPECT_EQ(roundingFloor(on({{"kind", kind}})), 0) << kind;
  }
}

TEST(MinimumFound, IsNamedWhereThereIsAChoice) {
  const auto found = [](const char* kind, double x, double y) {
    return describeMinimumFound(on({{"kind", kind}}), Point{{x, y}});
  };
  EXPECT_EQ(found("himmelblau", 3.0001, 2), "the minimum at (3, 2)");
  EXPECT_EQ(found("himmelblau", -0.270845, -0.923039), "");  // its maximum
  EXPECT_EQ(found("rastrigin", 0, 1e-9), "the global minimum");
  EXPECT_EQ(found("rastrigin", 0.995, 0), "a local minimum near (0.995, 0)");
  EXPECT_EQ(found("rastrigin", 0.9, 0), "");
  EXPECT_EQ(found("styblinski-tang", 2.7468, -2.9035), "a local minimum near (2.747, -2.904)");
  EXPECT_EQ(found("saddle", 0, 0), "");
  EXPECT_EQ(found("booth", 1, 3), "");
  EXPECT_EQ(found("rosenbrock", 1, 1), "");
  EXPECT_EQ(found("rosenbrock", 0.9, 0.81), "");
}

}  // namespace
}  // namespace hdlab::test
