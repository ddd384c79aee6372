#pragma once

#include "run/batch.hpp"
#include "run/plane.hpp"

namespace hdlab {

// One paused step of replicate 0, found by running it again, a slice at a time.
class StepInspection {
 public:
  // `coordinate` counts from 0. Throws a Refusal if it or the method does not exist.
  StepInspection(Experiment experiment, int method, int step, int coordinate, int across = -1, int up = -1);

  // Does about `work` coordinate-steps. True once the result is ready.
  bool advance(double work);

  // JSON, with null for what is absent or not finite:
  //   step, ended       the step reached, which is less than the one asked for if the run ended sooner
  //   f, gap, kinetic   f(x), f(x) - f* and k(p)
  //   coordinates       the indices of those listed: the first 8, the last giving way to `coordinate`
  //   values            {x, p, gradient, velocity}: x, p and the exact ∇f and ∇k in those coordinates
  //   plane             the same four on the landscape's plane, as [a, b]: a point and three directions
  //   stepSize, rule    the ε of the next step, and that step as lines of TeX; no lines if the run has ended
  //   draws             for each noisy gradient of that step, in `coordinate`: {of, exact, noise, used},
  //   where `of`
  //                     is "gradient" or "velocity"
  std::string result() const { return result_; }

 private:
  void describe();
  void describeNextStep(Json& out);
  Worksheet worksheet();

  Experiment experiment_;
  int method_;
  int step_;
  int coordinate_;
  double workPerStep_;
  Plane plane_;
  std::unique_ptr<Batch> batch_;
  std::string result_;
};

}  // namespace hdlab
