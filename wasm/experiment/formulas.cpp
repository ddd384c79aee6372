#include "experiment/formulas.hpp"

#include <nlohmann/json.hpp>

#include "catalog/kinetic/kinetic.hpp"
#include "catalog/objective/objective.hpp"
#include "language/program.hpp"
#include "language/tex.hpp"

namespace hdlab {
namespace {

using namespace formula;

constexpr int kMostDimensionsTried = 64;

// 0 if none is found.
int leastDimensionOf(const Formula& formula) {
  int dimension = 1;
  for (int tried = 0; tried < kMostDimensionsTried && dimension > 0 && dimension <= kMostDimensions;
       ++tried) {
    try {
      compile(formula, dimension);
      return dimension;
    } catch (const Error& error) {
      dimension = error.tryDimension;
    }
  }
  return 0;
}

// A built-in kind's formula calls each parameter by its symbol.
Json formulaObject(std::string_view expression, const Kind& kind, const Settings& values) {
  Json out;
  out["kind"] = "formula";
  out["expression"] = expression;
  for (const Parameter& parameter : kind.parameters) {
    out["parameters"][parameter.symbol] = values.shared(parameter.name);
  }
  return out;
}

}  // namespace

std::variant<ReadFormula, FormulaFault> describeFormula(std::string_view text, bool kinetic, int dimension) {
  try {
    const Formula formula = parseFunction(text, kinetic ? Variable::kMomentum : Variable::kPosition);
    const int least = leastDimensionOf(formula);
    dimension = std::clamp(dimension, std::max(least, 1), kMostDimensions);
    compile(formula, dimension);
    return ReadFormula{texOf(formula), formula.parameters, least > 0 ? least : dimension,
                       formula.followsDimension ? std::nullopt : std::optional(least)};
  } catch (const Error& error) {
    return FormulaFault{error.message, error.position};
  }
}

std::string objectiveAsFormula(const Experiment& experiment) {
  const Settings settings = experiment.settings(1).child("objective");
  const ObjectiveEntry& entry = settings.entryIn(objectives());
  if (entry.kind.needsData || settings.has("text")) return "null";
  if (entry.expression.empty()) return experiment.field("objective")->dump();
  Json out = formulaObject(entry.expression, entry.kind, settings);
  const Objective objective = entry.make(settings);
  out["minimum"] = objective.minimum[0];
  if (!entry.minimumExpression.empty()) out["minimum"] = entry.minimumExpression;
  const Point& point = objective.minimizers.at(0);
  Json& minimizer = out["minimizer"];
  if ((point == point[0]).all()) {
    minimizer["kind"] = "constant";
    minimizer["value"] = point[0];
  } else {
    minimizer["kind"] = "point";
    for (const double coordinate : point) minimizer["x"].push_back(coordinate);
  }
  return out.dump();
}

std::string kineticAsFormula(const Experiment& experiment, int method) {
  const Settings document = experiment.settings(1);
  if (!document.element("methods", method).has("kinetic")) return "null";
  const Settings own = document.element("methods", method).child("kinetic");
  const KineticEntry& entry = own.entryIn(kinetics());
  if (!entry.expression.empty()) return formulaObject(entry.expression, entry.kind, own).dump();
  if (entry.kind.name != "matched") {
    return experiment.field("methods." + std::to_string(method) + ".kinetic")->dump();
  }
  const Settings objective = document.child("objective");
  const ObjectiveEntry& matched = objective.entryIn(objectives());
  return formulaObject(matched.matchedExpression, matched.kind, objective).dump();
}

}  // namespace hdlab
