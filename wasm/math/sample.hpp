#pragma once

#include "math/function.hpp"
#include "math/pack.hpp"

namespace hdlab {

struct Sample {
  Point x;
  double value = kNaN;
  Point gradient;
};

// `function` is for a block of one lane.
Sample sampleOf(Function& function, const Point& x);

// A descent stops on a kink, as each gradient there points across it. This finds a lower point along the
// kink. It returns `point` itself if that is stationary, and one whose value is NaN if `budget` evaluations
// cannot tell. They are taken off the budget.
Sample slideAlongKink(Function& function, const Sample& point, double reach, int& budget);

}  // namespace hdlab
