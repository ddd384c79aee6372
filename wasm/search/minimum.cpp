#include "search/minimum.hpp"

#include <cmath>

#include "search/descent.hpp"

namespace hdlab {
namespace {

// A flat minimum is approached slowly, and most typed ones lie at round numbers.
Sample rounded(Function& f, Sample point) {
  for (const double scale : {1.0, 1e2, 1e4, 1e8}) {
    Point x = point.x;
    for (double& coordinate : x) coordinate = std::round(coordinate * scale) / scale + 0.0;
    Sample trial = sampleOf(f, x);
    if (trial.value <= point.value + 1e-14 * (1 + std::abs(point.value)) &&
        lengthOf(trial.gradient) <= lengthOf(point.gradient)) {
      return trial;
    }
  }
  return point;
}

// A nearby point that is lower by more than rounding, as there is at a saddle; else `point` itself.
Sample lowerNeighbour(Function& f, const Sample& point) {
  std::vector<Point> directions = sampleDirections(static_cast<int>(point.x.size()));
  directions.push_back(unit(point.gradient));
  const double size = 1 + lengthOf(point.x) / std::sqrt(point.x.size());
  for (const double radius : {1e-2, -1e-2, -1e-5}) {
    for (const Point& u : directions) {
      Sample trial = sampleOf(f, along(point.x, radius * size, u));
      if (trial.value < point.value - 1e-13 * (1 + std::abs(point.value))) return trial;
    }
  }
  return point;
}

// As far down as `budget` evaluations along kinks lead.
Sample belowKinks(Function& f, Sample point, int budget) {
  while (budget > 0) {
    Sample lower = slideAlongKink(f, point, 1 + lengthOf(point.x), budget);
    if (!(lower.value < point.value)) break;
    point = std::move(lower);
  }
  return point;
}

// Whether f rises on one side of the search's end but never on the other, as exp(-x) does.
bool levelsOff(Function& f, const Point& start, const Sample& end) {
  const Point travel = along(end.x, -1, start);
  const double length = lengthOf(travel);
  std::vector<Point> directions = sampleDirections(static_cast<int>(start.size()));
  directions.push_back(unit(travel));
  return std::ranges::any_of(directions, [&](const Point& u) {
    const double reach = dot(u, travel) < 0 ? -length : length;
    const auto rises = [&](double t) {
      return !(sampleOf(f, along(end.x, t * reach, u)).value <= end.value);
    };
    return !rises(100) && !rises(1) && !rises(0.01) && rises(-1);
  });
}

}  // namespace

Minimum searchMinimum(Function& f, const Point& start) {
  Sample point = sampleOf(f, start);
  if (!std::isfinite(point.value)) return {Minimum::kUndefined, point};
  const double bottomless = -1e30 * (1 + std::abs(point.value));
  const int iterations = std::clamp(1'500'000 / static_cast<int>(start.size()), 15, 1000);
  for (int attempt = 0; attempt < 4; ++attempt) {
    point = descend([&](const Point& x) { return sampleOf(f, x); }, point.x,
                    {iterations, 0.1 * (1 + lengthOf(point.x))});
    if (point.value < bottomless) return {Minimum::kUnbounded, point};
    if (levelsOff(f, start, point)) return {Minimum::kNotAttained, point};
    point = rounded(f, point);
    Sample lower = lowerNeighbour(f, point);
    if (lower.value == point.value) lower = belowKinks(f, point, iterations);
    if (!(lower.value < point.value - 1e-13 * (1 + std::abs(point.value))))
      return {Minimum::kEstimated, point};
    point = std::move(lower);
  }
  return {Minimum::kNotConverged, point};
}

}  // namespace hdlab
