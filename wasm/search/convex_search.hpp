// The least value of f + h for a convex f, to rounding, or none.
#pragma once

#include <functional>
#include <memory>
#include <optional>

#include "math/inverse_hessian.hpp"
#include "search/sampling.hpp"

namespace hdlab {

// h, by its value and the y that minimizes s h(y) + ‖y - v‖²/2. Both are empty where there is none.
struct Proximable {
  std::function<double(const Point& x)> value;
  std::function<Point(const Point& v, double s)> prox;
};

struct ConvexMinimum {
  double value = kNaN;  // NaN where the search did not settle
  double floor = 0;     // rounding hides a smaller gap
  Point x;
};

// L-BFGS with a long memory, steered by slopes, which stay exact where values cancel. A penalty is met by the
// method of multipliers: each round minimizes f(x) + min over y of h(y) + ‖x + μz - y‖²/2μ, and then moves z.
class ConvexSearch {
 public:
  // `f` is for a block of one lane, and is finite at `start`. `budget` is in evaluations of it.
  ConvexSearch(std::shared_ptr<Function> f, Proximable h, const Point& start, int budget);

  // Takes one step. The answer, once there is one.
  std::optional<ConvexMinimum> advance();
  // From 0 to 1, by the digits that the gradient has lost or by the budget.
  double progress() const;

 private:
  Sample smoothAt(const Point& x);
  Sample wholeAt(const Point& x);
  void beginRound();
  bool descend();
  Sample searchLine(const Point& step);
  bool moveMultiplier();
  ConvexMinimum judge();
  bool isStationary(const Sample& end, double size);
  bool recedes(const Sample& end, double floor);

  std::shared_ptr<Function> f_;
  Proximable h_;
  Sample start_, here_;
  InverseHessian memory_;
  Point multiplier_;
  double mu_ = 1;
  double lastMiss_ = kInfinity;  // how far x was from its y after the last round
  double lowest_ = kInfinity, gentlest_ = kInfinity;
  int idleSteps_ = 0;
  int rounds_ = 0;
  int evaluations_ = 0;
  int budget_;
};

}  // namespace hdlab
