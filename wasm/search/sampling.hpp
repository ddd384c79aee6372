// What searches and the theory's measurements share. Vector arithmetic is out of line, to keep this cold code
// small.
#pragma once

#include <vector>

#include "math/sample.hpp"

namespace hdlab {

double dot(const Point& a, const Point& b);
// x + t u
Point along(const Point& x, double t, const Point& u);
Point scaled(double t, const Point& u);
Point unit(const Point& u);
Point pointFrom(const double* first, Eigen::Index size);
double logOf(double x);
double expOf(double x);

// Above this dimension, fewer directions and scales are sampled.
inline constexpr int kMostFullySampled = 1000;

// Unit vectors: axes, diagonals and seeded random ones, the last being random.
std::vector<Point> sampleDirections(int dimension);

// The iterations that one of the many small searches may take.
int searchIterations(int dimension);

}  // namespace hdlab
