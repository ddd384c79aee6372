#pragma once

#include "analysis/theory/growth.hpp"

namespace hdlab::theory {

// Whether one `power-tails` energy fits f, and f's exponents if so.
struct Suggestion {
  enum Verdict : std::uint8_t {
    kMatched,
    kNoMinimum,
    kFlatDirection,
    kExponential,
    kUnmeasured,
    kBounded,
    kSublinear,
    kLinear,
    kDirectionDependent
  };
  Verdict verdict;
  double near = kNaN;
  double far = kNaN;
};

Suggestion suggestionFor(const Growth& growth);

// The simplest fraction within the measuring error, else the measured value.
double simplified(const Exponent& exponent);

}  // namespace hdlab::theory
