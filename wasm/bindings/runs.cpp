#include "analysis/tune/step_size_search.hpp"
#include "bindings/plain.hpp"
#include "run/plan.hpp"
#include "run/run_task.hpp"

namespace hdlab::bindings {

template <>
constexpr std::array kNames<Status>{"running", "completed", "converged", "diverged", "failed"};

namespace {

EMSCRIPTEN_DECLARE_VAL_TYPE(MeasureName);
EMSCRIPTEN_DECLARE_VAL_TYPE(PathName);

constexpr std::array<std::string_view, 10> kMeasures{
    "gap",  "gradientNorm", "distance", "kinetic",         "energy",
    "loss", "heldOutLoss",  "accuracy", "heldOutAccuracy", "number"};
constexpr std::array<std::string_view, 4> kPaths{"none", "landscape", "phase", "position"};

// A report gives each run's status as an index into this list.
std::vector<Status> statuses() {
  std::vector<Status> all(kNames<Status>.size());
  for (std::size_t index = 0; index < all.size(); ++index) all[index] = static_cast<Status>(index);
  return all;
}

}  // namespace

EMSCRIPTEN_BINDINGS(runs) {
  emscripten::register_type<MeasureName>(unionOf(kMeasures).c_str());
  emscripten::register_type<PathName>(unionOf(kPaths).c_str());
  Record<Recording>("Recording")
      .named<MeasureName>("measure", &Recording::measure, kMeasures)
      .named<PathName>("path", &Recording::path, kPaths)
      .text("number", &Recording::number)
      .field("curves", &Recording::curves)
      .field("beta", &Recording::beta)
      .field("across", &Recording::across)
      .field("up", &Recording::up)
      .field("film", &Recording::film)
      .field("layer", &Recording::layer)
      .field("finalPoints", &Recording::finalPoints)
      .field("minimaFound", &Recording::minimaFound)
      .field("points", &Recording::points)
      .field("from", &Recording::from)
      .field("to", &Recording::to);
  Record<Report>("Report")
      .numbers("cell", &Report::cell)
      .numbers("replicate", &Report::replicate)
      .numbers("status", &Report::status)
      .numbers("steps", &Report::steps)
      .numbers("f", &Report::f)
      .numbers("minimum", &Report::minimum)
      .numbers("gap", &Report::gap)
      .numbers("stepsToTarget", &Report::stepsToTarget)
      .numbers("gradients", &Report::gradients)
      .numbers("values", &Report::values)
      .numbers("dimension", &Report::dimension)
      .numbers("rate", &Report::rate)
      .numbers("rise", &Report::rise)
      .numbers("x", &Report::x)
      .numbers("samples", &Report::samples)
      .numbers("trace", &Report::trace)
      .numbers("path", &Report::path)
      .numbers("film", &Report::film)
      .numbers("reason", &Report::reason)
      .texts("reasons", &Report::reasons)
      .texts("minima", &Report::minima);
  function("statuses", returningPlain<&statuses>());
  function("estimateSeconds", &estimateSeconds);
  function("runsPerTask", &runsPerTask);
  class_<RunTask>("RunTask")
      .constructor(+[](const Experiment& experiment, int method, Float64Array cells, int first, int count,
                       const Recording& recording) {
        const Numbers numbers = copyIn(cells);
        return std::make_unique<RunTask>(experiment, method, std::vector<int>(numbers.begin(), numbers.end()),
                                         first, count, recording);
      })
      .function("advance", &RunTask::advance)
      .function("progress", &RunTask::progress)
      .function("takeReport", &RunTask::takeReport);
  class_<StepSizeSearch>("StepSizeSearch")
      .constructor<Experiment, int>()
      .function("advance", &StepSizeSearch::advance)
      .function("best", &StepSizeSearch::best);
}

}  // namespace hdlab::bindings
