#include "analysis/theory/assumptions.hpp"

#include <cmath>

#include "analysis/theory/ratios.hpp"
#include "analysis/theory/regularity.hpp"

namespace hdlab::theory {
namespace {

Finding known(bool holds, const char* reason) {
  return holds ? Finding{Finding::kHolds} : Finding{Finding::kViolated, reason};
}

Finding worse(const Finding& a, const Finding& b) { return b.status > a.status ? b : a; }

// The same finding about k, whose points are momenta.
Finding inMomenta(Finding finding) {
  for (Witness& witness : finding.witnesses) witness.p.swap(witness.x);
  return finding;
}

Finding checkOneMinimizer(const Objective& objective, const Minimum& minimum, const Bowl& f,
                          const Growth& growth) {
  if (objective.minimizers.size() > 1)
    return {Finding::kViolated, "several-minimizers", kNaN, {{shortened(objective.minimizers[1])}}};
  if (minimum.found()) return checkLeastAtCentre(f, growth);
  return {minimum.status <= Minimum::kNotAttained ? Finding::kViolated : Finding::kUnchecked, "no-minimum"};
}

// Raises to kHolds what follows from the exponents alone.
void applyClosedForms(Assessment& result, const Dynamics& dynamics) {
  const auto& f = dynamics.objectiveLaw;
  const auto& k = dynamics.kineticLaw;
  const auto prove = [](bool proved, Finding& finding) {
    if (proved) finding = {Finding::kHolds, "", finding.constant};
  };
  const auto isSmooth = [&](const std::optional<PowerLaw>& law) {
    return law && (law->coordinatePower >= 2 || dynamics.start.size() == 1);
  };
  const auto areConjugate = [](double a, double b) { return std::abs(1 / a + 1 / b - 1) < 1e-15; };
  const bool matched = f && k && areConjugate(f->near, k->near) && areConjugate(f->far, k->far);
  // α* is positive, but at extreme parameters the samples cannot tell how small.
  if (matched && result.alpha == 0) result.alpha = result.infimum = result.items[kA4].constant = kNaN;
  auto& items = result.items;
  auto& conditions = result.conditions;
  for (Finding* finding : {&items[kA1], &conditions[kConvexF], &conditions[kOneMinimizer]})
    prove(f.has_value(), *finding);
  for (Finding* finding :
       {&items[kA2], &items[kC1], &items[kD2], &conditions[kConvexK], &conditions[kKineticMinimum]})
    prove(k.has_value(), *finding);
  for (Finding* finding : {&items[kA4], &items[kB], &conditions[kPositiveAlpha]}) prove(matched, *finding);
  prove(isSmooth(f), items[kC2]);
  prove(matched && isSmooth(f) && std::min(f->near, f->far) >= 2, items[kC3]);
  prove(isSmooth(k), items[kD1]);
  prove(isSmooth(k), items[kD3]);
  prove(k && k->far > 1, items[kD4]);
  prove(matched && isSmooth(k) && std::min(k->near, k->far) >= 2, items[kD5]);
}

}  // namespace

Assessment assess(const Dynamics& dynamics) {
  Assessment result{locateMinimum(dynamics.objective, dynamics.start)};
  const bool found = result.minimum.found();
  const Bowl f(*dynamics.objective.function, found ? result.minimum.point.x : dynamics.start);
  const Bowl k(dynamics.kinetic, scaled(0, dynamics.start));
  const Growth growthOfF = measureGrowth(f);
  const Growth growthOfK = measureGrowth(k);
  const Smoothness smoothF = checkSmooth(f);
  const Smoothness smoothK = checkSmooth(k);
  Ratios ratios = checkRatios(f, k, growthOfF);
  if (found) {
    result.infimum = ratios.infimum;
    result.alpha = ratios.alpha;
    result.alphaDecay = ratios.alphaDecay;
    result.startEnergy =
        f.at(along(dynamics.start, -1, f.centre().x)).value + k.at(dynamics.startMomentum).value;
  } else {
    for (const Ratio ratio : {kPairing, kGradientProduct, kCurvatureOfF, kCurvatureOfK})
      ratios.findings[ratio] = {Finding::kUnchecked, "no-minimum"};
  }

  auto& conditions = result.conditions;
  conditions[kConvexF] = checkConvex(f, growthOfF);
  conditions[kOneMinimizer] = checkOneMinimizer(dynamics.objective, result.minimum, f, growthOfF);
  conditions[kConvexK] = inMomenta(checkConvex(k, growthOfK));
  conditions[kKineticMinimum] = worse(inMomenta(checkLeastAtCentre(k, growthOfK)),
                                      known(k.centre().value + dynamics.restEnergy == 0, "not-zero-at-rest"));
  conditions[kStartsAtRest] = known(lengthOf(dynamics.startMomentum) == 0, "start-momentum");
  conditions[kDampingInRange] = known(dynamics.damping > 0 && dynamics.damping < 1, "damping");
  conditions[kPositiveAlpha] = ratios.findings[kPairing];
  if (result.alpha == 0) conditions[kPositiveAlpha].status = Finding::kViolated;

  auto& items = result.items;
  items[kA1] = worse(worse(conditions[kConvexF], conditions[kOneMinimizer]), smoothF.once);
  items[kA2] = worse(worse(conditions[kConvexK], conditions[kKineticMinimum]), inMomenta(smoothK.once));
  items[kA3] = conditions[kDampingInRange];
  items[kC2] = smoothF.twice;
  items[kD1] = inMomenta(smoothK.twice);
  constexpr std::array<Item, kRatioCount> kItemOfRatio{kA4, kB, kC1, kC3, kD3, kD4, kD5};
  for (int ratio = 0; ratio < kRatioCount; ++ratio) items[kItemOfRatio[ratio]] = ratios.findings[ratio];
  items[kD2] = items[kC1];
  applyClosedForms(result, dynamics);
  return result;
}

}  // namespace hdlab::theory
