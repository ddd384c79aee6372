#include "math/sample.hpp"

#include <algorithm>
#include <cmath>
#include <tuple>
#include <vector>

namespace hdlab {
namespace {

constexpr int kMostGradients = 40;
constexpr int kMostExchanges = 200;

double dot(const Point& a, const Point& b) { return sumOf(a * b); }

// Some gradients, and the shortest vector in their convex hull. Against that vector, f falls on every side of
// a kink that they come from.
class Bundle {
 public:
  explicit Bundle(const Point& first) : gradients_{first}, weights_{1}, shortest_(first) {}

  const Point& shortest() const { return shortest_; }
  int size() const { return static_cast<int>(weights_.size()); }

  // Moves weight from the gradient that lengthens the vector most to the one that shortens it most.
  void add(const Point& gradient) {
    gradients_.push_back(gradient);
    weights_.push_back(0);
    for (int exchange = 0; exchange < kMostExchanges; ++exchange) {
      int to = 0, from = 0;
      double least = kInfinity, most = -kInfinity;
      for (int at = 0; at < size(); ++at) {
        const double product = dot(gradients_[at], shortest_);
        if (product < least) std::tie(least, to) = std::pair(product, at);
        if (product > most && weights_[at] > 0) std::tie(most, from) = std::pair(product, at);
      }
      if (!(most - least > 1e-3 * dot(shortest_, shortest_))) return;
      const Point change = gradients_[to] - gradients_[from];
      const double share = std::min(weights_[from], (most - least) / dot(change, change));
      weights_[from] -= share;
      weights_[to] += share;
      shortest_ += share * change;
    }
  }

 private:
  std::vector<Point> gradients_;
  std::vector<double> weights_;
  Point shortest_;
};

}  // namespace

Sample sampleOf(Function& function, const Point& x) {
  Sample sample{x, 0, Point(x.size())};
  Lanes value(2);
  function.evaluate(x, sample.gradient, &value);
  sample.value = value[0];
  return sample;
}

Sample slideAlongKink(Function& function, const Sample& point, double reach, int& budget) {
  const double rounding = 1e-14 * std::abs(point.value);
  const double size = 1 + point.x.abs().maxCoeff();
  bool undecided = false;
  for (const double scale : {1e-4, 1e-7, 1e-10}) {
    Bundle bundle(point.gradient);
    double steepest = lengthOf(point.gradient);
    for (undecided = false; !undecided;) {
      const double slope = lengthOf(bundle.shortest());
      if (!(slope > 1e-7 * steepest)) break;
      const Point downhill = bundle.shortest() / -slope;
      double length = std::min(scale * size, reach);
      Sample trial = sampleOf(function, point.x + length * downhill);
      --budget;
      if (trial.value < point.value - rounding - 0.1 * slope * length) {
        while ((length *= 2) <= reach && budget-- > 0) {
          Sample further = sampleOf(function, point.x + length * downhill);
          if (!(further.value < trial.value)) break;
          trial = std::move(further);
        }
        return trial;
      }
      // The slope is unchanged, so rounding hides the fall; or f is not defined there.
      if (!(dot(trial.gradient, downhill) > -0.9 * slope) || !trial.gradient.allFinite()) break;
      steepest = std::max(steepest, lengthOf(trial.gradient));
      bundle.add(trial.gradient);
      undecided = budget <= 0 || bundle.size() > kMostGradients;
    }
  }
  return undecided ? Sample{point.x, kNaN, point.gradient} : point;
}

}  // namespace hdlab
