#pragma once

#include <vector>

#include "catalog/objective/objective.hpp"
#include "catalog/penalty/penalty.hpp"
#include "run/batch.hpp"
#include "run/plane.hpp"
#include "run/recording.hpp"

namespace hdlab {

struct Extent {
  double left, right, bottom, top;
};

struct Grid {
  int columns = 0;
  int rows = 0;
  Numbers gaps;          // at the centres of the cells, row by row from the bottom
  Numbers outside = {};  // under a constraint, how many cells each is away from its set
};

// The gap over a rectangle of the plane, or f where f* is not known. A constraint is given apart.
// The grid is coarser where f is costly.
class LandscapeTask {
 public:
  LandscapeTask(const Experiment& experiment, const Extent& extent, int across = -1, int up = -1);
  LandscapeTask(const Experiment& experiment, const Extent& extent, Plane plane);

  // Does about `work` coordinates. True once the grid is full.
  bool advance(double work);
  const Grid& grid() const { return grid_; }

 private:
  void addPenalty(const Point& x, double& value);

  Plane plane_;
  Extent extent_;
  Shape shape_;
  Objective objective_;
  std::unique_ptr<Penalty> penalty_;
  bool isSet_;
  double weight_;  // the work of a coordinate, which is above 1 for a costly formula
  Grid grid_;
};

struct Cloud {
  int count = 0;  // of replicates
  Numbers steps;
  Numbers points;  // at each of those steps, (a, b) of each replicate; NaN once it has diverged or failed
};

// Where a method's first replicates are in the plane as the run goes on.
class CloudTask {
 public:
  CloudTask(const Experiment& experiment, int method, int across = -1, int up = -1);

  // Does about `work` coordinate-steps. True once every checkpoint is recorded.
  bool advance(double work);
  const Cloud& cloud() const { return cloud_; }

 private:
  Plane plane_;
  std::vector<int> checkpoints_;
  Cloud cloud_;
  Batch batch_;
};

}  // namespace hdlab
