#include "analysis/theory/theory.hpp"
#include "analysis/view/phase_grid.hpp"
#include "analysis/view/step_inspection.hpp"
#include "bindings/record.hpp"

namespace hdlab::bindings {

EMSCRIPTEN_BINDINGS(analyses) {
  class_<StepInspection>("StepInspection")
      .constructor<Experiment, int, int, int, int, int>()
      .function("advance", &StepInspection::advance)
      .function("result", &StepInspection::result);
  function("phaseGrid", &phaseGrid);
  function("estimateMinimum", &estimateMinimum);
  function("suggestKinetic", &suggestKinetic);
  function("growthCurves", &growthCurves);
  function("checkTheory", &checkTheory);
  function("theoremBound", &theoremBound);
}

}  // namespace hdlab::bindings
