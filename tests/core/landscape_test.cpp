#include "analysis/view/landscape.hpp"

#include <cmath>

#include "support.hpp"

namespace hdlab::test {
namespace {

Experiment startingAt(const char* objective, const Point& start) {
  Json document = documentWith({{"kind", objective}}, static_cast<int>(start.size()),
                               {{"kind", "gradient-descent"}, {"stepSize", 1}}, 0);
  document["start"] = {{"kind", "point"}, {"x", std::vector(start.begin(), start.end())}};
  return Experiment(document.dump());
}

TEST(Plane, HoldsTheStartAndTheMinimumAndStaysPutWhenTheStartMoves) {
  const Point start{{0.3, -2, 4, 1.5, -1}};
  const Plane plane(startingAt("rosenbrock", start));
  EXPECT_LT(lengthOf(plane.pointAt(plane.start()[0], plane.start()[1]) - start), 1e-14);
  EXPECT_LT(lengthOf(plane.pointAt(plane.minimizers()[0][0], plane.minimizers()[0][1]) - 1), 1e-14);
  EXPECT_FALSE(plane.isUniform());

  const Plane moved(startingAt("rosenbrock", plane.pointAt(-3, 7)));
  EXPECT_NEAR(moved.start()[0], -3, 1e-14);
  EXPECT_NEAR(moved.start()[1], 7, 1e-14);
  EXPECT_LT(lengthOf(moved.pointAt(1, 2) - plane.pointAt(1, 2)), 1e-14);
}

TEST(Landscape, HoldsTheGapAtEachCellsCentre) {
  LandscapeTask task(startingAt("skewed-power", Point{{2, 1, 2, 1}}), {-2, 2, 0, 1});
  while (!task.advance(1000)) {
  }
  const Grid& grid = task.grid();
  ASSERT_EQ(static_cast<int>(grid.gaps.size()), grid.rows * grid.columns);
  const double a = -2 + 4 * 7.5 / grid.columns;
  const double b = 3.5 / grid.rows;
  EXPECT_NEAR(grid.gaps[3 * grid.columns + 7], 2 * (std::pow(a + b, 4) + std::pow(a / 2 - b / 2, 4)), 1e-12);
}

}  // namespace
}  // namespace hdlab::test
