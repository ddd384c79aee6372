#include "search/sampling.hpp"

#include "math/elementary.hpp"
#include "math/random.hpp"

namespace hdlab {

double dot(const Point& a, const Point& b) { return sumOf(a * b); }
Point along(const Point& x, double t, const Point& u) { return x + t * u; }
Point scaled(double t, const Point& u) { return t * u; }
Point unit(const Point& u) { return scaled(1 / lengthOf(u), u); }

Point pointFrom(const double* first, Eigen::Index size) {
  Point point(size);
  std::copy_n(first, size, point.data());
  return point;
}

double logOf(double x) { return logarithm(splat<Pack>(x))[0]; }
double expOf(double x) { return exponential(splat<Pack>(x))[0]; }

std::vector<Point> sampleDirections(int dimension) {
  const bool full = dimension <= kMostFullySampled;
  std::vector<Point> directions;
  const auto add = [&](const Point& direction) { directions.push_back(unit(direction)); };
  const auto addAxis = [&](int index, double sign) {
    Point axis = Point::Zero(dimension);
    axis[index] = sign;
    add(axis);
  };
  addAxis(dimension - 1, 1);
  if (full) addAxis(0, -1);
  if (dimension == 1) return directions;
  for (int index = 0; full && index < std::min(dimension - 1, 3); ++index) addAxis(index, 1);
  add(Point::Ones(dimension));
  add(Point::NullaryExpr(dimension, [](Eigen::Index i) { return i % 2 == 0 ? 1.0 : -1.0; }));
  if (full) add(Point::Constant(dimension, -1));
  const RunIdentity run{1, 0};
  NormalStreams normals({&run, 1}, Purpose::kStart, dimension);
  for (int count = full ? 3 : 1; count > 0; --count) add(pointFrom(normals.next().data(), dimension));
  return directions;
}

int searchIterations(int dimension) { return std::min(30'000 / dimension, 30); }

}  // namespace hdlab
