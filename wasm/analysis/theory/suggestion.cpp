#include "analysis/theory/suggestion.hpp"

#include <cmath>

namespace hdlab::theory {
namespace {

double errorOf(const Exponent& exponent) { return std::min(1.5 * std::abs(exponent.change), 0.02) + 1e-4; }

bool agree(const Exponent& a, const Exponent& b) {
  return std::abs(a.value - b.value) <= errorOf(a) + errorOf(b) + 0.01;
}

}  // namespace

double simplified(const Exponent& exponent) {
  for (int denominator = 1; denominator <= 10; ++denominator) {
    const double fraction = std::round(exponent.value * denominator) / denominator;
    if (std::abs(fraction - exponent.value) <= errorOf(exponent)) return fraction;
  }
  return exponent.value;
}

Suggestion suggestionFor(const Growth& growth) {
  const Profile& profile = growth.profile;
  const Exponent near = exponentOf(profile.greatest, kNear);
  const Exponent far = exponentOf(profile.greatest, kFar);
  const Exponent flatNear = exponentOf(profile.least, kNear);
  const Exponent flatFar = exponentOf(profile.least, kFar);
  if (growth.hasFlatDirection) return {Suggestion::kFlatDirection};
  // Overflow came early, while the exponent was still doubling by the decade.
  if (far.radius < kRadii.back() && far.value > 8 && far.change > far.value / 2)
    return {Suggestion::kExponential};
  if (!(far.radius >= 100 && near.radius <= 0.1)) return {Suggestion::kUnmeasured};
  if (far.value < 0.01) return {Suggestion::kBounded};
  if (far.value < 0.95 || near.value < 0.95) return {Suggestion::kSublinear};
  if (far.isAtMost(1) || near.isAtMost(1)) return {Suggestion::kLinear};
  if (!agree(near, flatNear) || !agree(far, flatFar)) return {Suggestion::kDirectionDependent};
  return {Suggestion::kMatched, simplified(near), simplified(far)};
}

}  // namespace hdlab::theory
