#pragma once

#include <map>

#include "experiment/sweep.hpp"
#include "run/recording.hpp"

namespace hdlab {

// One method's figures for some cells of a sweep, over each cell's replicates.
struct CellFigures {
  Numbers cell;
  Numbers gap, low, high;  // the final gap's median, 10% and 90%; +∞ for diverged and failed runs
  Numbers stepsToTarget;   // the median; +∞ if half the runs missed the target
  Numbers rate;            // the median of the powers of ten gained in a step; NaN where f* is not known
  Numbers rise;            // the median of the last gap less the first
  Numbers diverged;        // the share that diverged or failed
};

// Gathers one method's reports, and holds a cell's runs only until they are all in.
class SweepSummary {
 public:
  explicit SweepSummary(const Experiment& experiment) : sweep_(experiment) {}

  // The figures of the cells that this report completes.
  CellFigures add(const Report& report);

 private:
  struct Runs {
    Numbers gaps, stepsToTarget, rates, rises;
  };

  Sweep sweep_;
  std::map<int, Runs> incomplete_;
  Runs lone_;  // its storage serves each cell of one run
};

}  // namespace hdlab
