#include "bindings/record.hpp"
#include "run/summary.hpp"
#include "run/sweep_summary.hpp"

namespace hdlab::bindings {
namespace {

EMSCRIPTEN_DECLARE_VAL_TYPE(TrendName);

constexpr std::array<std::string_view, 6> kTrends{"unknown", "linear",  "sublinear",
                                                  "stalled", "growing", "superlinear"};

// A sweep's values along its two axes, and each cell's number of replicates.
struct SweepGrid {
  Numbers first, second, replicates;
};

SweepGrid sweepGrid(const Experiment& experiment) {
  const Sweep sweep(experiment);
  SweepGrid grid;
  for (const Sweep::Axis& axis : sweep.axes()) (grid.first.empty() ? grid.first : grid.second) = axis.values;
  for (int cell = 0; cell < sweep.cellCount(); ++cell) grid.replicates.push_back(sweep.replicatesOf(cell));
  return grid;
}

}  // namespace

EMSCRIPTEN_BINDINGS(summaries) {
  emscripten::register_type<TrendName>(unionOf(kTrends).c_str());
  Record<Band>("Band").field("low", &Band::low).field("median", &Band::median).field("high", &Band::high);
  Record<Rate>("Rate").named<TrendName>("trend", &Rate::trend, kTrends).field("value", &Rate::value);
  Record<MethodResult>("MethodResult")
      .numbers("steps", &MethodResult::steps)
      .numbers("values", &MethodResult::values)
      .numbers("low", &MethodResult::low)
      .numbers("high", &MethodResult::high)
      .numbers("gradients", &MethodResult::gradients)
      .numbers("singles", &MethodResult::singles)
      .numbers("path", &MethodResult::path)
      .numbers("film", &MethodResult::film)
      .numbers("finalGaps", &MethodResult::finalGaps)
      .text("reason", &MethodResult::reason)
      .text("minimaFound", &MethodResult::minimaFound)
      .field("completed", &MethodResult::completed)
      .field("converged", &MethodResult::converged)
      .field("diverged", &MethodResult::diverged)
      .field("failed", &MethodResult::failed)
      .field("finalGap", &MethodResult::finalGap)
      .field("signedGap", &MethodResult::signedGap)
      .field("medianInterval", &MethodResult::medianInterval)
      .field("stepsToTarget", &MethodResult::stepsToTarget)
      .field("endStep", &MethodResult::endStep)
      .field("lowestF", &MethodResult::lowestF)
      .field("rate", &MethodResult::rate);
  class_<Summary>("Summary")
      .constructor<const Experiment&, const Recording&, double>()
      .function("add", &Summary::add)
      .function("result", &Summary::result);
  function(
      "countAhead",
      +[](Float64Array first, Float64Array second) { return countAhead(copyIn(first), copyIn(second)); });

  Record<SweepGrid>("SweepGrid")
      .numbers("first", &SweepGrid::first)
      .numbers("second", &SweepGrid::second)
      .numbers("replicates", &SweepGrid::replicates);
  Record<CellFigures>("CellFigures")
      .numbers("cell", &CellFigures::cell)
      .numbers("gap", &CellFigures::gap)
      .numbers("low", &CellFigures::low)
      .numbers("high", &CellFigures::high)
      .numbers("stepsToTarget", &CellFigures::stepsToTarget)
      .numbers("rate", &CellFigures::rate)
      .numbers("rise", &CellFigures::rise)
      .numbers("diverged", &CellFigures::diverged);
  function("sweepGrid", &sweepGrid);
  function(
      "cellText",
      +[](const Experiment& experiment, int cell) { return Sweep(experiment).experimentAt(cell).text(); });
  class_<SweepSummary>("SweepSummary").constructor<const Experiment&>().function("add", &SweepSummary::add);
}

}  // namespace hdlab::bindings
