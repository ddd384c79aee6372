#include "run/minima.hpp"

#include <cmath>
#include <map>
#include <nlohmann/json.hpp>

#include "catalog/objective/formula.hpp"
#include "catalog/penalty/penalty.hpp"
#include "catalog/start/start.hpp"
#include "math/sample.hpp"
#include "schema/point_text.hpp"

namespace hdlab {
namespace {

constexpr double kNanosecondsPerDescent = 2e7;
// How close to a minimum a point must be, in every coordinate, to have found it.
constexpr double kNear = 0.01;
// Characters in all the formulas whose floors are remembered, since every block of runs asks anew.
constexpr std::size_t kMostRemembered = 1'000'000;

struct Descent : Sample {
  bool settled = false;  // no step downhill lowers f
};

int affordableEvaluations(const Settings& settings) {
  const double count = kNanosecondsPerDescent / (objectiveCost(settings) + 5) / settings.shape().dimension;
  return static_cast<int>(std::clamp(count, 10.0, 5000.0));
}

double distance(const Point& a, const Point& b) { return (a - b).abs().maxCoeff(); }

// Gradient descent with Barzilai-Borwein steps of at most `reach`, shortened until f falls.
// It gives up once it is further than `leash` from its start.
Descent descend(Function& function, const Point& start, double reach, double leash, int& budget) {
  Descent best{sampleOf(function, start)};
  double length = reach;
  for (; budget > 0; --budget) {
    const double steepness = lengthOf(best.gradient);
    Sample next = sampleOf(function, best.x - std::min(length, reach) / steepness * best.gradient);
    best.settled = steepness == 0 || (next.x == best.x).all() || length < 1e-30;
    if (best.settled) break;
    if (!(next.value < best.value)) {
      length = std::min(length, reach) / 4;
      continue;
    }
    const Point moved = next.x - best.x;
    const double curvature = sumOf(moved * (next.gradient - best.gradient)) / sumOf(moved * moved);
    length = curvature > 0 ? lengthOf(next.gradient) / curvature : 4 * length;
    best = {std::move(next)};
    if (distance(best.x, start) > leash) break;
  }
  return best;
}

// The minimum within kNear of x that a descent from `start` ends at, if there is one.
std::optional<Sample> minimumNear(Function& function, const Settings& settings, const Point& x, Point start) {
  for (int budget = affordableEvaluations(settings); budget > 0;) {
    const Descent found = descend(function, start, kNear, 3 * kNear, budget);
    if (!found.settled || distance(found.x, x) > 3 * kNear) break;
    const Sample lower = slideAlongKink(function, found, kNear, budget);
    if (std::isnan(lower.value)) break;
    if (found.value - lower.value < 1e-15 * (1 + std::abs(found.value))) {
      if (distance(found.x, x) > kNear) break;
      return static_cast<const Sample&>(found);
    }
    start = lower.x;
  }
  return {};
}

std::unique_ptr<Function> roundingErrorOf(const Settings& settings) {
  const auto program =
      formula::programOf(objective::expressionOf(settings), formula::Variable::kPosition, settings,
                         settings.entryIn(objectives()).kind.parameters, formula::Output::kRoundingError);
  return std::make_unique<formula::TapedFunction>(program, settings);
}

// Each lane's floor, as far as it is known without a search for the minimizer.
Lanes knownFloors(const Settings& settings, const Objective& objective) {
  Lanes floors = 1e-14 * baselineOf(objective).abs();
  if (objective.floor.size() > 0) floors = floors.max(objective.floor);
  if (!objective.hasFormula || objective.minimizers.empty()) return floors;
  const Shape shape = settings.shape();
  const auto rounding = roundingErrorOf(settings);
  Block unused = shape.block();
  Lanes errors = shape.lanes();
  for (const Point& minimizer : objective.minimizers) {
    rounding->evaluate(shape.repeat(minimizer), unused, &errors);
    floors = errors.isFinite().select(floors.max(errors), floors);
  }
  return floors;
}

// Of one lane. The search begins at the experiment's own start, whatever a sweep makes of that.
double searchedFloor(const Experiment& experiment, std::span<const Variation> variations) {
  const Settings settings = experiment.settings(1, variations).child("objective");
  const Objective objective = makeObjective(settings);
  const double floor = knownFloors(settings, objective)[0];
  if (!objective.hasFormula || !objective.minimizers.empty()) return floor;

  Function& f = *objective.function;
  const Point start = firstStart(experiment.settings(1), objective.start);
  int budget = affordableEvaluations(settings);
  const Descent found = descend(f, start, 1 + lengthOf(start), kInfinity, budget);
  const Sample origin = sampleOf(f, Point::Zero(start.size()));
  const Sample& lowest = origin.value <= found.value ? origin : found;
  const double error = sampleOf(*roundingErrorOf(settings), lowest.x).value;
  // A gap far above its own error is no noise: the search has only stopped short of the minimum.
  const bool cancels = 100 * error >= std::abs(lowest.value - baselineOf(objective)[0]);
  return std::isfinite(error) && cancels ? std::max(floor, error) : floor;
}

// The numbers of a formula that can differ from lane to lane.
std::vector<double> numbersOf(const Settings& settings, const Objective& objective, int lane) {
  std::vector<double> numbers{objective.minimum[lane]};
  if (!settings.has("parameters")) return numbers;
  const Settings parameters = settings.child("parameters");
  for (const std::string& name : parameters.names()) numbers.push_back(parameters.lanes(name)[lane]);
  return numbers;
}

}  // namespace

double roundingFloor(const Experiment& experiment) { return searchedFloor(experiment, {}); }

Lanes roundingFloors(const Experiment& experiment, std::span<const Variation> variations,
                     const Objective& objective, int width) {
  const Settings settings = experiment.settings(width, variations).child("objective");
  Lanes floors = knownFloors(settings, objective);
  if (!objective.hasFormula) return floors;
  // A minimizer that was found is the first lane's alone.
  if (!objective.minimizers.empty() && !isFound(settings)) return floors;

  static std::map<std::pair<std::string, std::vector<double>>, double> known;
  const std::string formula = settings.json().dump();
  const Point start = firstStart(experiment.settings(1), objective.start);
  if (known.size() * (formula.size() + start.size()) > kMostRemembered) known.clear();
  for (int lane = 0; lane < width; ++lane) {
    if (std::isnan(objective.minimum[lane])) continue;
    std::pair key{formula, numbersOf(settings, objective, lane)};
    key.second.insert(key.second.end(), start.begin(), start.end());
    auto found = known.find(key);
    if (found == known.end()) {
      std::vector<Variation> own;
      own.reserve(variations.size());
      for (const auto& [field, values] : variations) own.push_back({field, {values[lane]}});
      found = known.emplace(std::move(key), searchedFloor(experiment, own)).first;
    }
    settings.shape().set(floors, lane, found->second);
  }
  return floors;
}

Lanes targetsOf(const Settings& document, const Lanes& floors) {
  Lanes targets = document.lanes("targetGap");
  if (!document.has("exactTarget") || !document.flag("exactTarget")) targets = targets.max(floors);
  return targets;
}

double targetOf(const Experiment& experiment) {
  const Settings settings = experiment.settings(1).child("objective");
  return targetsOf(experiment.settings(1), roundingFloors(experiment, {}, makeObjective(settings), 1))[0];
}

std::string describeMinimumFound(const Experiment& experiment, const Point& x) {
  const Settings settings = experiment.settings(1).child("objective");
  const ObjectiveEntry& entry = settings.entryIn(objectives());
  if (entry.convex.value_or(false) || hasPenalty(settings) || (settings.has("text") && isFound(settings)) ||
      entry.layers != nullptr || x.size() != experiment.dimension() || !x.allFinite())
    return "";
  const Objective objective = makeObjective(settings);
  for (const Point& minimizer : objective.minimizers) {
    if (distance(x, minimizer) > kNear) continue;
    if (objective.minimizers.size() > 1) return "the minimum at " + pointText(minimizer);
    return entry.localMinima ? "the global minimum" : "";
  }
  // Pushed off a saddle or a maximum, a descent does not come back.
  const Point push = 0.1 * kNear * alternating(experiment.dimension(), 1, -0.618);
  const auto found = minimumNear(*objective.function, settings, x, x + push);
  if (!found) return "";
  const auto again = minimumNear(*objective.function, settings, x, x - push);
  if (!again || distance(again->x, found->x) > 0.1 * kNear) return "";
  const double gap = std::min(found->value, again->value) - objective.minimum[0];
  const bool local = gap > 1e-9 * std::max(1.0, std::abs(found->value));
  return std::string(local             ? "a local"
                     : std::isnan(gap) ? "a"
                                       : "a global") +
         " minimum near " + pointText(found->x);
}

}  // namespace hdlab
