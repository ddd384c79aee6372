#pragma once

#include "math/singular_rows.hpp"
#include "run/batch.hpp"

namespace hdlab {

// Keeps a block's first run at a few hundred steps, for views of a network that follow the timeline. A frame
// is the step, a count, and that many numbers. They are x or, for a `layer` from 0 up, the singular values of
// that layer's last update: the greatest first, and no more than 16, evenly spaced by rank.
class Film {
 public:
  Film(const Experiment& experiment, int layer);

  // To be called before the first step and after each.
  void watch(const Batch& batch, std::vector<double>& frames);

 private:
  void appendUpdate(const Point& update, std::vector<double>& frames);

  std::optional<Layer> layer_;
  std::optional<SingularRows> factors_;
  Point before_;
  int frameCount_;
  int widestGap_;
  int nextKept_ = 0;
  bool hasEnded_ = false;
};

}  // namespace hdlab
