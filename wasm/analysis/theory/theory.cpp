#include "analysis/theory/theory.hpp"

#include "analysis/theory/assumptions.hpp"
#include "analysis/theory/conjugate.hpp"
#include "analysis/theory/regularity.hpp"
#include "catalog/kinetic/kinetic.hpp"
#include "catalog/method/method.hpp"
#include "catalog/start/start.hpp"

namespace hdlab {
namespace {

using namespace theory;

// An experiment's first replicate.
struct Subject {
  explicit Subject(const Experiment& experiment)
      : document(experiment.settings(1)),
        settings(document.child("objective")),
        objective(makeObjective(settings)),
        start(firstStart(document, objective.start)) {}

  std::optional<PowerLaw> law() const {
    const auto declared = settings.entryIn(objectives()).law;
    return declared != nullptr ? std::optional(declared(settings)) : std::nullopt;
  }

  Settings document;
  Settings settings;
  Objective objective;
  Point start;
};

double restEnergyOf(const Settings& method) {
  return method.has("kinetic") ? restEnergy(method.child("kinetic")) : 0;
}

MinimumReport reportOf(const Minimum& minimum, Point x) {
  return {minimum.status, minimum.point.value, lengthOf(minimum.point.gradient), std::move(x)};
}

ReportHeading heading(const Minimum& minimum) {
  const Point& x = minimum.point.x;
  return {reportOf(minimum, shortened(x)),
          x.size() <= kMostFullySampled ? ReportHeading::kFull : ReportHeading::kReduced};
}

Finding withLastWitnesses(Finding finding) {
  constexpr std::ptrdiff_t kShown = 4;
  std::vector<Witness>& all = finding.witnesses;
  if (std::ssize(all) > kShown) all.erase(all.begin(), all.end() - kShown);
  return finding;
}

CurveReport reportOf(const Curve& curve) {
  return {curve, simplified(exponentOf(curve, kNear)), simplified(exponentOf(curve, kFar))};
}

ProfileReport reportOf(const Profile& profile) {
  return {reportOf(profile.least), reportOf(profile.greatest)};
}

BowlReport reportOf(const Bowl& bowl, const Growth& growth) {
  return {reportOf(growth.profile), bowl.floor(), withLastWitnesses(checkConvex(bowl, growth))};
}

void addAssumptions(TheoryReport& out, const Assessment& result) {
  constexpr std::array kNames{"A1", "A2", "A3", "A4", "B", "C1", "C2", "C3", "D1", "D2", "D3", "D4", "D5"};
  for (const char* group : {"A", "B", "C", "D"}) out.groups.emplace_back(group, Finding::kHolds);
  for (int item = 0; item < kItemCount; ++item) {
    out.assumptions.emplace_back(kNames[item], withLastWitnesses(result.items[item]));
    Finding::Status& group = out.groups[kNames[item][0] - 'A'].second;
    group = std::max(group, result.items[item].status);
  }
}

TheoremReport theoremOf(const Assessment& result, double damping) {
  constexpr std::array kNames{"convexF", "oneMinimizer", "convexK",      "kineticMinimum",
                              "atRest",  "damping",      "positiveAlpha"};
  TheoremReport out{.status = Finding::kHolds, .startEnergy = result.startEnergy};
  for (int condition = 0; condition < kConditionCount; ++condition) {
    out.conditions.emplace_back(kNames[condition], withLastWitnesses(result.conditions[condition]));
    out.status = std::max(out.status, result.conditions[condition].status);
  }
  out.rate = out.status <= Finding::kNoViolationFound ? result.alpha * damping * (1 - damping) / 4 : kNaN;
  out.beta = damping * result.alpha / 2;
  return out;
}

}  // namespace

MinimumReport estimateMinimum(const Experiment& experiment) {
  const Subject subject(experiment);
  const Minimum minimum = locateMinimum(subject.objective, subject.start);
  return reportOf(minimum, minimum.point.x);
}

SuggestionReport suggestKinetic(const Experiment& experiment) {
  const Subject subject(experiment);
  const Minimum minimum = locateMinimum(subject.objective, subject.start);
  if (!minimum.found()) return {heading(minimum), {Suggestion::kNoMinimum}, std::nullopt, {"relativistic"}};
  const Bowl f(*subject.objective.function, minimum.point.x);
  const Growth growth = measureGrowth(f);
  SuggestionReport out{heading(minimum), suggestionFor(growth), reportOf(f, growth), {"relativistic"}};
  if (out.verdict == Suggestion::kMatched) {
    const PowerLaw law = PowerLaw{out.near, out.far}.conjugate();
    out.kinetic = {"power-tails", law.near, law.far};
  }
  return out;
}

GrowthCurves growthCurves(const Experiment& experiment, int method) {
  const Subject subject(experiment);
  const Minimum minimum = locateMinimum(subject.objective, subject.start);
  GrowthCurves out{heading(minimum), kRadii};
  if (minimum.found()) {
    const Bowl f(*subject.objective.function, minimum.point.x);
    const Growth growth = measureGrowth(f);
    out.f = reportOf(f, growth);
    out.conjugate = reportOf(conjugateProfile(f, growth.directions));
  }
  const Settings own = subject.document.element("methods", method);
  if (own.has("kinetic") || own.entryIn(methods()).isHamiltonian()) {
    const std::unique_ptr<Function> kinetic = kineticOf(own, subject.settings);
    const Bowl k(*kinetic, scaled(0, subject.start));
    const Growth growth = measureGrowth(k);
    out.k = KineticReport{reportOf(k, growth), withLastWitnesses(checkLeastAtCentre(k, growth)),
                          restEnergyOf(own)};
  }
  return out;
}

std::optional<TheoryReport> checkTheory(const Experiment& experiment, int method) {
  const Subject subject(experiment);
  const Settings own = subject.document.element("methods", method);
  const MethodEntry& entry = own.entryIn(methods());
  if (!entry.isHamiltonian()) return std::nullopt;
  const std::unique_ptr<Function> kinetic = kineticOf(own, subject.settings);
  const double damping = own.shared("damping");
  const Assessment result =
      assess({subject.objective, *kinetic, damping, subject.start,
              firstStart(subject.document, scaled(0, subject.start), Purpose::kStartMomentum), subject.law(),
              kineticLawOf(own, subject.settings), restEnergyOf(own)});
  TheoryReport out{heading(result.minimum), entry.assumptions, result.alpha,
                   result.infimum,          result.alphaDecay, theoremOf(result, damping)};
  addAssumptions(out, result);
  return out;
}

double theoremBound(double startEnergy, double rate, double time) {
  return 2 * startEnergy * expOf(-rate * time);
}

}  // namespace hdlab
