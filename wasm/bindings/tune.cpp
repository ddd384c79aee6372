#include "analysis/tune/tuning.hpp"
#include "bindings/plain.hpp"

namespace hdlab::bindings {

template <>
constexpr std::array kNames<Dial::Scale>{"linear", "log", "nines"};

HDLAB_MEMBERS(Score, toTarget, toConverge, lateGap, diverged);
HDLAB_MEMBERS(Candidate, values, score, rank);
HDLAB_MEMBERS(RangeReport, name, scale, first, now, widenings, edge);
HDLAB_MEMBERS(TuningReport, progress, seeds, best, turnedDown, before, after, ranges, candidates);

EMSCRIPTEN_BINDINGS(tune) {
  class_<Tuning>("Tuning")
      .constructor(
          +[](const Experiment& experiment, int method, bool toTarget, bool byGradients, int budget) {
            return std::make_unique<Tuning>(experiment, method, toTarget ? Goal::kTarget : Goal::kLateGap,
                                            byGradients ? Count::kGradients : Count::kSteps, budget);
          })
      .function("advance", &Tuning::advance)
      .function("takeReport", returningPlain<&Tuning::takeReport, Tuning&>());
}

}  // namespace hdlab::bindings
