// An interval that a number can be tested against in two operations. Doubles of one sign are in the order of
// their bits, so the test is a subtraction and a comparison of integers. NaN is outside.
#pragma once

#include <bit>

#include "math/pack.hpp"

namespace hdlab::formula {

using PackMask = decltype(Pack{} < Pack{});

// Both hold the bits of integers.
struct Window {
  Pack offset;
  Pack span;
};

// With this span, a window holds everything, NaN too.
inline constexpr double kEndlessSpan = std::bit_cast<double>(~kSignBit);

// The part of lower < v < upper that has the sign of `present`.
HDLAB_INLINE Window windowAround(Pack present, Pack lower, Pack upper) {
  const PackBits sign = bitsOf(present) & kSignBit;
  const Pack nearer = sign == 0 ? lower : -upper;
  const Pack farther = sign == 0 ? upper : -lower;
  const PackBits first = nearer < Pack{} ? PackBits{} : bitsOf(magnitude(nearer)) + 1;
  const PackMask isOpen = (nearer < farther) & (fromBits(first) < farther);
  // An empty one holds a signalling NaN, which no arithmetic gives.
  const PackBits start = isOpen ? first | sign : bitsOf(splat<Pack>(kInfinity)) + 1;
  const PackBits span = isOpen ? bitsOf(farther) - 1 - first : PackBits{};
  // With their top bits flipped, unsigned integers compare as signed ones do.
  return {fromBits(start ^ kSignBit), fromBits(span ^ kSignBit)};
}

HDLAB_INLINE Pack outsideWindow(Pack v, Pack offset, Pack span) {
  return bitCast<Pack>(bitCast<PackMask>(bitsOf(v) - bitsOf(offset)) > bitCast<PackMask>(span));
}

}  // namespace hdlab::formula
