#include "analysis/view/landscape.hpp"
#include "analysis/view/directions.hpp"
#include "bindings/record.hpp"

namespace hdlab::bindings {

EMSCRIPTEN_BINDINGS(landscape) {
  Record<Extent>("Extent")
      .field("left", &Extent::left)
      .field("right", &Extent::right)
      .field("bottom", &Extent::bottom)
      .field("top", &Extent::top);
  Record<Grid>("Grid")
      .numbers("gaps", &Grid::gaps)
      .numbers("outside", &Grid::outside)
      .field("columns", &Grid::columns)
      .field("rows", &Grid::rows);
  Record<Directions>("Directions")
      .numbers("shares", &Directions::shares)
      .numbers("paths", &Directions::paths)
      .numbers("minimizer", &Directions::minimizer)
      .numbers("eigenvalues", &Directions::eigenvalues)
      .numbers("steps", &Directions::steps)
      .numbers("errors", &Directions::errors)
      .field("extent", &Directions::extent)
      .field("grid", &Directions::grid);
  Record<Cloud>("Cloud")
      .numbers("steps", &Cloud::steps)
      .numbers("points", &Cloud::points)
      .field("count", &Cloud::count);
  emscripten::value_array<PlanePoint>("PlanePoint")
      .element(emscripten::index<0>())
      .element(emscripten::index<1>());
  class_<Plane>("Plane")
      .constructor<const Experiment&, int, int>()
      .function("start", &Plane::start)
      .function("isUniform", &Plane::isUniform)
      .function(
          "minimizers",
          +[](const Plane& plane) {
            Numbers flat;
            for (const PlanePoint& point : plane.minimizers())
              flat.insert(flat.end(), point.begin(), point.end());
            return copyOut(flat);
          })
      .function(
          "pointAt", +[](const Plane& plane, double a, double b) { return copyOut(plane.pointAt(a, b)); });
  class_<LandscapeTask>("LandscapeTask")
      .constructor<const Experiment&, const Extent&, int, int>()
      .function("advance", &LandscapeTask::advance)
      .function("grid", &LandscapeTask::grid);
  class_<DirectionsTask>("DirectionsTask")
      .constructor<Experiment, int, double>()
      .function("advance", &DirectionsTask::advance)
      .function("result", &DirectionsTask::result);
  class_<CloudTask>("CloudTask")
      .constructor<const Experiment&, int, int, int>()
      .function("advance", &CloudTask::advance)
      .function("cloud", &CloudTask::cloud);
}

}  // namespace hdlab::bindings
