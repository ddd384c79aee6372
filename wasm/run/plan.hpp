#pragma once

#include "run/recording.hpp"

namespace hdlab {

// Roughly how long one core takes over the experiment if no run ends early.
double estimateSeconds(const Experiment& experiment);

// What one coordinate of one step of a method counts for in a task's `work`: about 1 for the explicit methods
// on the quartic, so that a slice of work takes about as long with any method and function.
double workPerCoordinateStep(const Experiment& experiment, int method);

// The work of setting up a block whose step is `workOfStep`.
inline double workOfSetUp(double workOfStep) { return 10'000 + 4 * workOfStep; }

// The most numbers that any value of one run has, and the widest block of such runs.
int numbersPerRun(const Experiment& experiment, int method);
int widestBlock(const Experiment& experiment, int method);

// How many runs to hand to a worker at once: whole blocks, some milliseconds of work, a report of a
// few megabytes at most, and enough tasks to keep `workers` busy.
int runsPerTask(const Experiment& experiment, const Recording& recording, int workers);

}  // namespace hdlab
