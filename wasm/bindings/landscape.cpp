#include "analysis/view/landscape.hpp"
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
      .field("columns", &Grid::columns)
      .field("rows", &Grid::rows);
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
  class_<CloudTask>("CloudTask")
      .constructor<const Experiment&, int, int, int>()
      .function("advance", &CloudTask::advance)
      .function("cloud", &CloudTask::cloud);
}

}  // namespace hdlab::bindings
