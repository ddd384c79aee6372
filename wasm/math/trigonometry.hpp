// Circular and hyperbolic functions on packs, within a few units in the last place for every argument.
#pragma once

#include "math/elementary.hpp"

namespace hdlab {

HDLAB_INLINE Pack withSignOf(Pack size, Pack sign) {
  return fromBits(bitsOf(magnitude(size)) | (bitsOf(sign) & kSignBit));
}

Pack sine(Pack x);
Pack cosine(Pack x);
Pack tangent(Pack x);
Pack arcTangent(Pack x);
Pack hyperbolicSine(Pack x);
Pack hyperbolicCosine(Pack x);
Pack hyperbolicTangent(Pack x);

}  // namespace hdlab
