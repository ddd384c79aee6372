#include "catalog/objective/convex_minimum.hpp"

#include <nlohmann/json.hpp>

#include "catalog/penalty/penalty.hpp"
#include "math/recent.hpp"
#include "search/minimum.hpp"

namespace hdlab {
namespace {

constexpr double kMostKept = 600;
constexpr int kMostIterations = 20'000;

// Accelerated proximal gradient descent with backtracking and restarts, until x is a fixed point to rounding.
Sample proximalSearch(Function& f, const Penalty& penalty, const Point& start) {
  Sample x = sampleOf(f, penalty.prox(start, 0));
  Sample y = x;
  double step = 1;
  for (int iteration = 0, since = 0; iteration < kMostIterations && std::isfinite(y.value); ++iteration) {
    const Sample next = sampleOf(f, penalty.prox(along(y.x, -step, y.gradient), step));
    const Point move = along(next.x, -1, y.x);
    if (!(dot(move, along(next.gradient, -1, y.gradient)) * step <= dot(move, move)) ||
        !std::isfinite(next.value)) {
      step /= 2;
      continue;
    }
    if (lengthOf(move) <= 1e-14 * lengthOf(next.x)) return {next.x, next.value + penalty.value(next.x), {}};
    const Point travel = along(next.x, -1, x.x);
    since = dot(move, travel) < 0 ? 0 : since + 1;
    x = next;
    y = sampleOf(f, along(x.x, since / (since + 3.0), travel));
    if (!std::isfinite(y.value)) y = x;
    step *= 1.05;
  }
  return {};
}

Sample search(const Settings& settings, const Point& start) {
  const auto f = settings.entryIn(objectives()).make(settings).function;
  if (const auto penalty = penaltyOf(settings)) return proximalSearch(*f, *penalty, start);
  const Minimum minimum = searchMinimum(*f, start);
  return minimum.found() ? minimum.point : Sample{};
}

}  // namespace

void findConvexMinimum(Objective& objective, const Settings& settings) {
  static Recent<Sample> known;
  const Settings document = settings.root();
  const std::string key = std::to_string(settings.shape().dimension) + settings.json().dump() +
                          (document.has("penalty") ? document.child("penalty").json().dump() : "");
  auto found = known.find(key);
  if (!found) {
    found = std::make_shared<Sample>(search(settings.alone(), objective.start));
    known.add(key, found);
    known.trim(kMostKept);
  }
  objective.minimum = found->value;
  if (!std::isnan(found->value)) objective.minimizers = {found->x};
}

}  // namespace hdlab
