#include "analysis/tune/tuning.hpp"
#include "bindings/record.hpp"

namespace hdlab::bindings {

EMSCRIPTEN_BINDINGS(tune) {
  class_<Tuning>("Tuning")
      .constructor(
          +[](const Experiment& experiment, int method, bool toTarget, bool byGradients, int budget) {
            return std::make_unique<Tuning>(experiment, method, toTarget ? Goal::kTarget : Goal::kLateGap,
                                            byGradients ? Count::kGradients : Count::kSteps, budget);
          })
      .function("advance", &Tuning::advance)
      .function("takeReport", &Tuning::takeReport);
}

}  // namespace hdlab::bindings
