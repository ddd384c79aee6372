#include "analysis/theory/theory.hpp"
#include "analysis/view/phase_grid.hpp"
#include "analysis/view/step_inspection.hpp"
#include "bindings/plain.hpp"

namespace hdlab::bindings {

using theory::Finding;

template <>
constexpr std::array kNames<Inspection::Draw::Of>{"gradient", "velocity"};
template <>
constexpr std::array kNames<Minimum::Status>{"stated",       "estimated",     "unbounded",
                                             "not-attained", "not-converged", "undefined"};
template <>
constexpr std::array kNames<ReportHeading::Sampling>{"full", "reduced"};
template <>
constexpr std::array kNames<Finding::Status>{"holds", "no-violation-found", "unchecked", "violated"};
template <>
constexpr std::array kNames<theory::Suggestion::Verdict>{"matched",     "no-minimum", "flat-direction",
                                                         "exponential", "unmeasured", "bounded",
                                                         "sublinear",   "linear",     "direction-dependent"};

HDLAB_MEMBERS(Inspection::Vectors, x, p, gradient, velocity);
HDLAB_MEMBERS(Inspection::Draw, of, exact, noise, used);
HDLAB_MEMBERS(Inspection, step, ended, f, coordinates, values, plane, rule, draws);
HDLAB_MEMBERS(MinimumReport, status, f, gradientNorm, x);
HDLAB_MEMBERS(theory::Witness, x, p, ratio);
HDLAB_MEMBERS(Finding, status, reason, constant, witnesses);
HDLAB_MEMBERS(CurveReport, values, near, far);
HDLAB_MEMBERS(ProfileReport, least, greatest);
HDLAB_MEMBERS(BowlReport, least, greatest, floor, convex);
HDLAB_MEMBERS(KineticReport, least, greatest, floor, convex, leastAtZero, atZero);
HDLAB_MEMBERS(SuggestionReport::Kinetic, kind, near, far);
HDLAB_MEMBERS(SuggestionReport, minimum, sampling, verdict, near, far, f, kinetic);
HDLAB_MEMBERS(GrowthCurves, minimum, sampling, radii, f, conjugate, k);
HDLAB_MEMBERS(TheoremReport, conditions, status, startEnergy, rate, beta);
HDLAB_MEMBERS(TheoryReport, minimum, sampling, needs, alpha, ratioInfimum, alphaDecay, theorem, assumptions,
              groups);

EMSCRIPTEN_BINDINGS(analyses) {
  class_<StepInspection>("StepInspection")
      .constructor<Experiment, int, int, int, int, int>()
      .function("advance", &StepInspection::advance)
      .function("result", returningPlain<&StepInspection::result, const StepInspection&>());
  function("phaseGrid", &phaseGrid);
  function("estimateMinimum", returningPlain<&estimateMinimum, const Experiment&>());
  function("suggestKinetic", returningPlain<&suggestKinetic, const Experiment&>());
  function("growthCurves", returningPlain<&growthCurves, const Experiment&, int>());
  function("checkTheory", returningPlain<&checkTheory, const Experiment&, int>());
  function("theoremBound", &theoremBound);
}

}  // namespace hdlab::bindings
