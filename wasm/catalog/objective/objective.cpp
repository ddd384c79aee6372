#include "catalog/objective/objective.hpp"

#include "catalog/objective/convex_minimum.hpp"
#include "catalog/penalty/penalty.hpp"
#include "language/typed.hpp"

namespace hdlab {

bool isFound(const Settings& settings) {
  return settings.has("minimum") && settings.isText("minimum") && settings.text("minimum") == "find";
}

bool isConvex(const Settings& settings) {
  const ObjectiveEntry& entry = settings.entryIn(objectives());
  return entry.convex.value_or(isFound(settings));
}

bool hasMinimum(const Settings& settings) {
  if (hasPenalty(settings)) return isConvex(settings);
  const auto has = settings.entryIn(objectives()).hasMinimum;
  return has == nullptr || has(settings);
}

Objective makeObjective(const Settings& settings) {
  Objective objective = settings.entryIn(objectives()).make(settings);
  if (!hasPenalty(settings)) return objective;
  objective.minimum = kNaN;
  objective.minimizers.clear();
  objective.floor = {};
  objective.hasFormula = false;
  if (isConvex(settings)) findConvexMinimum(objective, settings);
  return objective;
}

double objectiveCost(const Settings& settings) {
  const ObjectiveEntry& entry = settings.entryIn(objectives());
  return entry.cost != nullptr ? entry.cost(settings) : entry.kind.cost;
}

int numbersPerRun(const Settings& objective) {
  const auto numbers = objective.entryIn(objectives()).numbersPerRun;
  return std::max(objective.shape().dimension, numbers != nullptr ? numbers(objective) : 1);
}

int widestBlock(int dimension, int numbersPerRun) {
  constexpr int kMostNumbers = 1 << 14;
  return std::min(widestBlock(dimension),
                  static_cast<int>(std::bit_floor(0U + std::max(kMostNumbers / numbersPerRun, 1))));
}

int widestBlock(const Settings& objective) {
  return widestBlock(objective.shape().dimension, numbersPerRun(objective));
}

Objective withMinimumAtOrigin(const Settings& settings, double oddStart) {
  const auto program = settings.entryIn(objectives()).program(settings);
  return withMinimumAtOrigin(settings.shape(), std::make_unique<formula::TapedFunction>(program, settings),
                             oddStart);
}

}  // namespace hdlab
