#pragma once

#include <functional>

#include "support.hpp"

namespace hdlab::test {

// A function of one run, which returns its value and writes its gradient.
class PlainFunction final : public Function {
 public:
  using Body = std::function<double(const Point& x, Point& gradient)>;

  explicit PlainFunction(Body body) : body_(std::move(body)) {}

  void evaluate(const Block& at, Block& gradient, Lanes* value) override {
    const double result = body_(at, gradient);
    if (value != nullptr) value->setConstant(result);
    ++calls;
  }

  int calls = 0;

 private:
  Body body_;
};

// One run of a method on any function, with no rule for stopping.
class Stepper {
 public:
  Stepper(const Json& rule, Function& function, const Point& start,
          const Json& objective = {{"kind", "quadratic"}})
      : experiment_(documentWith(objective, static_cast<int>(start.size()), rule, 1).dump()),
        iterate(experiment_.settings(1).shape(), function, start) {
    const Settings document = experiment_.settings(1);
    const Settings own = document.element("methods", 0);
    const std::array<RunIdentity, 1> runs{};
    method = own.entryIn(methods()).make(
        {own, document.child("objective"), document.child("noise"), runs, Point::Zero(start.size()), 1});
  }

  // False if a step failed.
  bool run(int steps) {
    for (int step = 0; step < steps && iterate.failures.empty(); ++step) method->step(iterate);
    return iterate.failures.empty();
  }

 private:
  Experiment experiment_;

 public:
  Iterate iterate;
  std::unique_ptr<Method> method;
};

// x - log x + y², least at (1, 0) and undefined for x < 0.
inline double barrier(const Point& x, Point& gradient) {
  gradient << (x[0] < 0 ? kNaN : 1 - 1 / x[0]), 2 * x[1];
  return x[0] - std::log(x[0]) + x[1] * x[1];
}

// (x - 1)² + (y + 2)²
inline double shiftedBowl(const Point& x, Point& gradient) {
  gradient << 2 * (x[0] - 1), 2 * (x[1] + 2);
  return gradient.square().sum() / 4;
}

inline Point pointOf(double x, double y) { return Eigen::Array2d(x, y); }

}  // namespace hdlab::test
