#include "analysis/theory/theory.hpp"

#include <nlohmann/json.hpp>

#include "analysis/theory/assumptions.hpp"
#include "analysis/theory/conjugate.hpp"
#include "analysis/theory/regularity.hpp"
#include "analysis/theory/suggestion.hpp"
#include "analysis/theory/writing.hpp"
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

// What every report starts with.
Json heading(const Minimum& minimum) {
  Json out;
  putMinimum(out["minimum"], minimum);
  put(out, "sampling", minimum.point.x.size() <= kMostFullySampled ? "full" : "reduced");
  return out;
}

Growth putGrowth(Json& out, const char* name, const Bowl& bowl) {
  Growth growth = measureGrowth(bowl);
  put(out, name, growth.profile);
  put(out[name], "floor", bowl.floor());
  put(out[name], "convex", checkConvex(bowl, growth));
  return growth;
}

void putAssumptions(Json& out, const Assessment& result) {
  constexpr std::array kNames{"A1", "A2", "A3", "A4", "B", "C1", "C2", "C3", "D1", "D2", "D3", "D4", "D5"};
  std::array<Finding::Status, 4> groups{};
  for (int item = 0; item < kItemCount; ++item) {
    put(out["assumptions"], kNames[item], result.items[item]);
    Finding::Status& group = groups[kNames[item][0] - 'A'];
    group = std::max(group, result.items[item].status);
  }
  for (const char* group : {"A", "B", "C", "D"}) put(out["groups"], group, nameOf(groups[*group - 'A']));
}

void putTheorem(Json& out, const Assessment& result, double damping) {
  constexpr std::array kNames{"convexF", "oneMinimizer", "convexK",      "kineticMinimum",
                              "atRest",  "damping",      "positiveAlpha"};
  Finding::Status status = Finding::kHolds;
  for (int condition = 0; condition < kConditionCount; ++condition) {
    put(out["conditions"], kNames[condition], result.conditions[condition]);
    status = std::max(status, result.conditions[condition].status);
  }
  put(out, "status", nameOf(status));
  put(out, "startEnergy", result.startEnergy);
  put(out, "rate", status <= Finding::kNoViolationFound ? result.alpha * damping * (1 - damping) / 4 : kNaN);
  put(out, "beta", damping * result.alpha / 2);
}

}  // namespace

std::string estimateMinimum(const Experiment& experiment) {
  const Subject subject(experiment);
  Json out;
  putMinimum(out, locateMinimum(subject.objective, subject.start), true);
  return out.dump();
}

std::string suggestKinetic(const Experiment& experiment) {
  constexpr std::array kVerdicts{"matched",     "no-minimum", "flat-direction",
                                 "exponential", "unmeasured", "bounded",
                                 "sublinear",   "linear",     "direction-dependent"};
  const Subject subject(experiment);
  const Minimum minimum = locateMinimum(subject.objective, subject.start);
  Json out = heading(minimum);
  const Suggestion suggestion =
      minimum.found() ? suggestionFor(putGrowth(out, "f", Bowl(*subject.objective.function, minimum.point.x)))
                      : Suggestion{Suggestion::kNoMinimum};
  put(out, "verdict", kVerdicts[suggestion.verdict]);
  const bool matched = suggestion.verdict == Suggestion::kMatched;
  put(out["kinetic"], "kind", matched ? "power-tails" : "relativistic");
  if (matched) {
    const PowerLaw law = PowerLaw{suggestion.near, suggestion.far}.conjugate();
    put(out["kinetic"], "near", law.near);
    put(out["kinetic"], "far", law.far);
    put(out, "near", suggestion.near);
    put(out, "far", suggestion.far);
  }
  return out.dump();
}

std::string growthCurves(const Experiment& experiment, int method) {
  const Subject subject(experiment);
  const Minimum minimum = locateMinimum(subject.objective, subject.start);
  Json out = heading(minimum);
  put(out, "radii", kRadii);
  if (minimum.found()) {
    const Bowl f(*subject.objective.function, minimum.point.x);
    const Profile conjugate = conjugateProfile(f, putGrowth(out, "f", f).directions);
    put(out, "conjugate", conjugate);
    const auto infinite = std::ranges::find(conjugate.greatest, kInfinity) - conjugate.greatest.begin();
    put(out["conjugate"], "infiniteFrom", infinite < kRadiusCount ? kRadii[infinite] : kNaN);
  }
  const Settings own = subject.document.element("methods", method);
  if (own.entryIn(methods()).isHamiltonian()) {
    const std::unique_ptr<Function> kinetic = kineticOf(own, subject.settings);
    const Bowl k(*kinetic, scaled(0, subject.start));
    const Finding least = checkLeastAtCentre(k, putGrowth(out, "k", k));
    put(out["k"], "leastAtZero", least);
    put(out["k"], "atZero", restEnergyOf(own));
  }
  return out.dump();
}

std::string checkTheory(const Experiment& experiment, int method) {
  const Subject subject(experiment);
  const Settings own = subject.document.element("methods", method);
  const MethodEntry& entry = own.entryIn(methods());
  if (!entry.isHamiltonian()) return "null";
  const std::unique_ptr<Function> kinetic = kineticOf(own, subject.settings);
  const double damping = own.shared("damping");
  const Assessment result =
      assess({subject.objective, *kinetic, damping, subject.start,
              firstStart(subject.document, scaled(0, subject.start), Purpose::kStartMomentum), subject.law(),
              kineticLawOf(own, subject.settings), restEnergyOf(own)});
  Json out = heading(result.minimum);
  out["needs"] = entry.assumptions;
  putAssumptions(out, result);
  put(out, "alpha", result.alpha);
  put(out, "ratioInfimum", result.infimum);
  put(out, "alphaDecay", result.alphaDecay);
  putTheorem(out["theorem"], result, damping);
  return out.dump();
}

double theoremBound(double startEnergy, double rate, double time) {
  return 2 * startEnergy * expOf(-rate * time);
}

}  // namespace hdlab
