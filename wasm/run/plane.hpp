#pragma once

#include <array>

#include "experiment/experiment.hpp"

namespace hdlab {

using PlanePoint = std::array<double, 2>;

// The landscape's plane, base + a u + b v, through the start and the minimum. u is the part of start - x*
// in the odd coordinates and v the part in the even ones. In two dimensions (a, b) is then x itself, and
// moving the start within the plane leaves the plane as it is.
// In one dimension the landscape is the graph of f: a is x and b is the gap.
class Plane {
 public:
  // With two coordinates given, from 0, it is instead the plane through the start along those.
  explicit Plane(const Experiment& experiment, int across = -1, int up = -1);
  // The plane through `centre` along two orthonormal directions.
  Plane(const Point& centre, Point u, Point v);

  PlanePoint project(const Point& x, double gap) const;
  Point pointAt(double a, double b) const { return base_ + a * u_ + b * v_; }

  PlanePoint start() const { return start_; }
  const std::vector<PlanePoint>& minimizers() const { return minimizers_; }
  // True if a is the value of every odd coordinate, and b of every even one.
  bool isUniform() const;

 private:
  Point base_, u_, v_;
  double uSquared_, vSquared_;
  PlanePoint start_{};
  std::vector<PlanePoint> minimizers_;
};

}  // namespace hdlab
