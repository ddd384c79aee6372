#pragma once

#include "run/recording.hpp"

namespace hdlab {

// Roughly how long one core takes over the experiment if no run ends early.
double estimateSeconds(const Experiment& experiment);

// How many replicates to hand to a worker at once: whole blocks, some milliseconds of work, a report of a
// few megabytes at most, and enough tasks to keep `workers` busy.
int replicatesPerTask(const Experiment& experiment, const Recording& recording, int workers);

}  // namespace hdlab
