#include "catalog/objective/formula.hpp"

#include <cmath>

#include "catalog/objective/found_minimum.hpp"
#include "schema/refusal.hpp"

namespace hdlab::objective {
namespace {

using formula::Variable;

Point repeated(std::initializer_list<double> pattern, int dimension) {
  Point point(dimension);
  for (int i = 0; i < dimension; ++i) point[i] = pattern.begin()[i % pattern.size()];
  return point;
}

void checkMinimizer(const Settings& minimizer) {
  if (minimizer.text("kind") == "constant") return;
  if (minimizer.text("kind") != "point")
    throw Refusal("objective.minimizer.kind", "must be point or constant.");
  const int dimension = minimizer.shape().dimension;
  if (minimizer.count("x") == dimension) return;
  throw Refusal("objective.minimizer.x", "has " + std::to_string(minimizer.count("x")) +
                                             " coordinates, but the dimension is " +
                                             std::to_string(dimension) + ".");
}

}  // namespace

std::string_view expressionOf(const Settings& settings) {
  return settings.has("expression") ? settings.text("expression") : settings.entryIn(objectives()).expression;
}

std::shared_ptr<const formula::Program> programOfExpression(const Settings& settings) {
  return formula::programOf(expressionOf(settings), Variable::kPosition, settings,
                            settings.entryIn(objectives()).kind.parameters);
}

Objective fromExpression(const Settings& settings, std::initializer_list<double> start,
                         std::initializer_list<std::initializer_list<double>> minimizers) {
  const Shape shape = settings.shape();
  const ObjectiveEntry& entry = settings.entryIn(objectives());
  const std::string_view minimum = entry.minimumExpression;
  auto tape = std::make_unique<formula::TapedFunction>(programOfExpression(settings), settings);
  Objective objective{.minimum = minimum.empty()
                                     ? shape.lanes()
                                     : formula::constantOf(minimum, settings, entry.kind.parameters),
                      .start = repeated(start, shape.dimension),
                      .tape = tape.get(),
                      .hasFormula = true};
  objective.function = std::move(tape);
  for (const auto& pattern : minimizers) objective.minimizers.push_back(repeated(pattern, shape.dimension));
  return objective;
}

Objective makeTyped(const Settings& settings) {
  const Shape shape = settings.shape();
  Objective objective = fromExpression(settings, {1}, {});
  if (!settings.has("minimum") || isFound(settings)) {
    objective.minimum = kNaN;
  } else if (settings.isText("minimum")) {
    objective.minimum = formula::constantOf(settings.text("minimum"), settings);
  } else {
    objective.minimum = settings.lanes("minimum");
  }
  if (settings.has("minimizer")) {
    const Settings minimizer = settings.child("minimizer");
    objective.minimizers.push_back(minimizer.has("x")
                                       ? Point(shape.lane(minimizer.vector("x"), 0))
                                       : repeated({minimizer.shared("value")}, shape.dimension));
  }
  if (isFound(settings)) {
    findMinimum(objective, settings,
                Point(objective.minimizers.empty() ? objective.start : objective.minimizers[0]));
  }
  return objective;
}

void checkTyped(const Settings& settings) {
  formula::check(settings, "expression", Variable::kPosition, "objective");
  if (settings.has("minimizer")) checkMinimizer(settings.child("minimizer"));
  if (!settings.has("minimum") || !settings.isText("minimum") || isFound(settings)) return;
  formula::check(settings, "minimum", Variable::kNone, "objective");
  if (!std::isfinite(formula::constantOf(settings.text("minimum"), settings)[0])) {
    throw Refusal("objective.minimum", "must come to a finite number.");
  }
}

double costOfExpression(const Settings& settings) { return formula::costOf(*programOfExpression(settings)); }

}  // namespace hdlab::objective
