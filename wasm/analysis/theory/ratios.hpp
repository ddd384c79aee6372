// The assumptions that bound a ratio over all x and p.
#pragma once

#include <array>

#include "analysis/theory/finding.hpp"
#include "analysis/theory/growth.hpp"

namespace hdlab::theory {

enum Ratio : std::uint8_t {
  kPairing,           // A4: |⟨x - x*, p⟩| / H, which is at most 1/α
  kGradientProduct,   // B:  |⟨∇f, ∇k⟩| / H
  kKineticSlope,      // C1: ⟨∇k, p⟩ / k
  kCurvatureOfF,      // C3: ⟨∇k, ∇²f ∇k⟩ / (α(3H) H)
  kKineticCurvature,  // D3: ⟨p, ∇²k p⟩ / k
  kKineticGap,        // D4: k(p) / (k(q) + ⟨∇k(p) - ∇k(q), p - q⟩), with q as the witness's x
  kCurvatureOfK,      // D5: ⟨∇f, ∇²k ∇f⟩ / (α(3H) H)
  kRatioCount
};

struct Ratios {
  std::array<Finding, kRatioCount> findings;
  // inf k(p)/max(f_c*(p), f_c*(-p)), estimated from above; 0 if it falls without bound.
  double infimum = kNaN;
  // α* = min(1, infimum)
  double alpha = kNaN;
  // θ, where A4 needs a falling α(y) ∝ (1 + y)^-θ; else 0.
  double alphaDecay = 0;
};

Ratios checkRatios(const Bowl& f, const Bowl& k, const Growth& growthOfF);

}  // namespace hdlab::theory
