#pragma once

#include "math/singular_rows.hpp"
#include "run/batch.hpp"

namespace hdlab {

// Replicate 0 of a network's training, run again and kept at a few hundred steps.
class TrainingFilm {
 public:
  // A frame holds the step and then x or, for a `layer` from 0 up, the singular values of that layer's last
  // update: the greatest first, and no more than 16, evenly spaced by rank.
  TrainingFilm(const Experiment& experiment, int method, int layer);

  // Does about `work` coordinate-steps. True once the run has ended.
  bool advance(double work);

  int frameLength() const { return 1 + length_; }
  // Those since the last call, end to end.
  std::vector<double> takeFrames() { return std::exchange(frames_, {}); }

 private:
  void keepFrame(const Point& before);

  Batch batch_;
  double workPerStep_;
  std::optional<Layer> layer_;
  std::optional<SingularRows> factors_;
  int length_;
  int frameCount_;
  int widestGap_;
  int nextKept_ = 1;
  std::vector<double> frames_;
};

}  // namespace hdlab
