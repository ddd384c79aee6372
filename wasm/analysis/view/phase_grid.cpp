#include "analysis/view/phase_grid.hpp"

#include <cmath>

#include "run/batch.hpp"

namespace hdlab {
namespace {

constexpr int kCells = 100;

Numbers along(Function& function, Point point, int coordinate, double from, double to) {
  Block gradient(point.size());
  Lanes value(2);
  Numbers values;
  for (int cell = 0; cell < kCells; ++cell) {
    point[coordinate] = std::lerp(from, to, (cell + 0.5) / kCells);
    function.evaluate(point, gradient, &value);
    values.push_back(value[0]);
  }
  return values;
}

}  // namespace

Grid phaseGrid(const Experiment& experiment, int method, int coordinate, const Extent& extent) {
  Batch batch(experiment, method, std::array{0});
  Function* kinetic = batch.motion().kineticEnergy();
  if (kinetic == nullptr) return {};
  const Objective& objective = batch.objective();
  const Point origin = Point::Zero(experiment.dimension());
  const Point& centre = objective.minimizers.empty() ? origin : objective.minimizers[0];
  const Numbers potential = along(*objective.function, centre, coordinate, extent.left, extent.right);

  Grid grid{kCells, kCells, {}};
  for (const double k : along(*kinetic, origin, coordinate, extent.bottom, extent.top)) {
    for (const double f : potential) grid.gaps.push_back(k + f);
  }
  return grid;
}

}  // namespace hdlab
