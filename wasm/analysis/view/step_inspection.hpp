#pragma once

#include "run/batch.hpp"
#include "run/plane.hpp"

namespace hdlab {

struct Inspection {
  // x, p and the exact ∇f and ∇k. Only a method with a momentum has p and ∇k.
  struct Vectors {
    std::optional<std::vector<double>> x, p, gradient, velocity;
  };
  // A noisy gradient of the next step, in the chosen coordinate.
  using Draw = StepAccount::Draw;

  int step;  // less than the one asked for if the run ended sooner
  bool ended;
  double f;
  std::vector<int> coordinates;   // those listed: the first 8, the last giving way to the chosen one
  Vectors values;                 // in those coordinates
  Vectors plane;                  // on the landscape's plane, as (a, b): a point and three directions
  std::vector<std::string> rule;  // the next step as lines of TeX; none if the run has ended
  std::vector<Draw> draws;
};

// One paused step of replicate 0, found by running it again, a slice at a time.
class StepInspection {
 public:
  // `coordinate` counts from 0. Throws a Refusal if it or the method does not exist.
  StepInspection(Experiment experiment, int method, int step, int coordinate, int across = -1, int up = -1);

  // Does about `work` coordinate-steps. True once the result is ready.
  bool advance(double work);

  Inspection result() const { return result_.value_or(Inspection{}); }

 private:
  void describe();

  Experiment experiment_;
  int method_;
  int step_;
  int coordinate_;
  double workPerStep_;
  Plane plane_;
  std::unique_ptr<Batch> batch_;
  std::optional<Inspection> result_;
};

}  // namespace hdlab
