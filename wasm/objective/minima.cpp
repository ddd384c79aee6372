#include "objective/minima.hpp"

#include <cmath>

#include "experiment/fields.hpp"
#include "objective/formula.hpp"
#include "start/start.hpp"

namespace hdlab {
namespace {

constexpr double kNanosecondsPerDescent = 2e7;
// How close to a minimum a point must be, in every coordinate, to have found it.
constexpr double kNear = 0.01;
constexpr int kCoordinatesShown = 4;

struct Probe {
  Probe(Function& function, Point at) : x(std::move(at)), gradient(x.size()) {
    Lanes values(2);
    function.evaluate(x, gradient, &values);
    value = values[0];
  }

  Point x;
  Point gradient;
  double value;
  bool settled = false;  // no step downhill lowers f
};

double distance(const Point& a, const Point& b) { return (a - b).abs().maxCoeff(); }

// Gradient descent with Barzilai-Borwein steps of at most `reach`, shortened until f falls.
// It gives up once it is further than `leash` from its start.
Probe descend(Function& function, const Settings& settings, const Point& start, double reach,
              double leash = kInfinity) {
  const double affordable =
      kNanosecondsPerDescent / (objectiveCost(settings) + 5) / settings.shape().dimension;
  Probe best(function, start);
  double length = reach;
  for (int left = static_cast<int>(std::clamp(affordable, 10.0, 5000.0)); left > 0; --left) {
    const double steepness = lengthOf(best.gradient);
    Probe next(function, best.x - std::min(length, reach) / steepness * best.gradient);
    best.settled = steepness == 0 || (next.x == best.x).all() || length < 1e-30;
    if (best.settled) break;
    if (!(next.value < best.value)) {
      length = std::min(length, reach) / 4;
      continue;
    }
    const Point moved = next.x - best.x;
    const double curvature = sumOf(moved * (next.gradient - best.gradient)) / sumOf(moved * moved);
    length = curvature > 0 ? lengthOf(next.gradient) / curvature : 4 * length;
    best = std::move(next);
    if (distance(best.x, start) > leash) break;
  }
  return best;
}

std::string textOf(const Point& point) {
  std::string text;
  for (int i = 0; i < std::min<Eigen::Index>(point.size(), kCoordinatesShown); ++i) {
    text += i == 0 ? "(" : ", ";
    text += numberText(std::round(point[i] * 1000) / 1000);
  }
  return text + (point.size() > kCoordinatesShown ? ", …)" : ")");
}

}  // namespace

double roundingFloor(const Experiment& experiment) {
  const Settings settings = experiment.settings(1).child("objective");
  const Objective objective = makeObjective(settings);
  const double baseline = baselineOf(objective)[0];
  double floor = std::max(objective.floor, 1e-14 * std::abs(baseline));
  if (objective.tape == nullptr) return floor;

  Function& f = *objective.function;
  std::vector<Point> minimizers = objective.minimizers;
  if (minimizers.empty()) {
    const Point start = firstStart(experiment.settings(1), objective.start);
    const Probe found = descend(f, settings, start, 1 + lengthOf(start));
    const Probe origin(f, Point::Zero(start.size()));
    minimizers.push_back(origin.value <= found.value ? origin.x : found.x);
  }
  const auto rounding = formula::tapeOf(objective::expressionOf(settings), formula::Variable::kPosition,
                                        settings, formula::Output::kRoundingError);
  for (const Point& minimizer : minimizers) {
    const double error = Probe(*rounding, minimizer).value;
    // A gap far above its own error is no noise: the search has only stopped short of the minimum.
    const bool cancels = 100 * error >= std::abs(Probe(f, minimizer).value - baseline);
    if (std::isfinite(error) && (cancels || !objective.minimizers.empty())) floor = std::max(floor, error);
  }
  return floor;
}

std::string describeMinimumFound(const Experiment& experiment, const Point& x) {
  const Settings settings = experiment.settings(1).child("objective");
  const ObjectiveEntry& entry = settings.entryIn(objectives());
  if (entry.convex.value_or(false) || x.size() != experiment.dimension() || !x.allFinite()) return "";
  const Objective objective = makeObjective(settings);
  for (const Point& minimizer : objective.minimizers) {
    if (distance(x, minimizer) > kNear) continue;
    if (objective.minimizers.size() > 1) return "the minimum at " + textOf(minimizer);
    return entry.localMinima ? "the global minimum" : "";
  }
  // Pushed off a saddle or a maximum, a descent does not come back.
  const Point push = 0.1 * kNear * alternating(experiment.dimension(), 1, -0.618);
  const Probe found = descend(*objective.function, settings, x + push, kNear, 3 * kNear);
  if (!found.settled || distance(found.x, x) > kNear) return "";
  const Probe again = descend(*objective.function, settings, x - push, kNear, 3 * kNear);
  if (!again.settled || distance(again.x, found.x) > 0.1 * kNear) return "";
  const double gap = found.value - objective.minimum[0];
  const bool local = gap > 1e-9 * std::max(1.0, std::abs(found.value));
  return std::string(local             ? "a local"
                     : std::isnan(gap) ? "a"
                                       : "a global") +
         " minimum near " + textOf(found.x);
}

}  // namespace hdlab
