// Two looks at runs in many dimensions: the plane in which one method's path spreads most, and for a
// quadratic f that method's error along the Hessian's eigenvectors. Each is of replicate 0.
#pragma once

#include "analysis/view/landscape.hpp"

namespace hdlab {

inline constexpr int kMostDimensionsOfSpectrum = 512;

struct Directions {
  Extent extent{};
  Grid grid;
  Numbers shares;     // of the path's variance, along each of the two directions
  Numbers paths;      // (method, step, a, b) for every method
  Numbers minimizer;  // (a, b), if one is known
  // These are empty unless f is quadratic.
  Numbers eigenvalues;  // the positive ones, rising
  Numbers steps;
  Numbers errors;  // at each of those steps, |⟨v, x - x*⟩| for each eigenvector v
};

class DirectionsTask {
 public:
  // `aspect` is the picture's width over its height.
  DirectionsTask(Experiment experiment, int method, double aspect);

  // Does about `work` coordinate-steps. True once all is known.
  bool advance(double work);
  // Empty until then.
  Directions result() const { return landscape_ && done_ ? found_ : Directions{}; }

 private:
  void begin(int method, int points);
  void visit(int step, const Point& x);
  void findSpectrum();
  void findPlane();
  void frame();

  Experiment experiment_;
  int method_;
  double aspect_;
  // The method runs once to place the plane, and then each method runs to be projected.
  std::unique_ptr<Batch> batch_;
  double growth_ = 0;  // a run is looked at after each step, until this share of its steps is more
  int nextLook_ = 0;
  std::vector<Point> visited_, eigenvectors_;
  Numbers centres_;  // ⟨v, x*⟩
  std::optional<Plane> plane_;
  std::optional<LandscapeTask> landscape_;
  Directions found_;
  bool done_ = false;
};

}  // namespace hdlab
