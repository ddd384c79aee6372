// Circular and hyperbolic functions on packs, within a few units in the last place for every argument.
#pragma once

#include "math/elementary.hpp"

namespace hdlab {

template <class V>
HDLAB_INLINE V withSignOf(V size, V sign) {
  return fromBits(bitsOf(magnitude(size)) | (bitsOf(sign) & constant<kSignBit>));
}

// Both for an even `size` of angles, as a slope needs the one where a value needs the other.
void sinesAndCosines(const double* angles, double* sines, double* cosines, int size);
Pack tangent(Pack x);
Pack arcTangent(Pack x);
Pack arcSine(Pack x);
Pack arcCosine(Pack x);
// atan2, which is 0 at the origin.
Pack angleOf(Pack y, Pack x);
// √(a² + b²), without overflow or underflow on the way.
Pack hypotenuse(Pack a, Pack b);

// The inverses of the hyperbolic functions.
Pack areaSine(Pack x);
Pack areaCosine(Pack x);
Pack areaTangent(Pack x);

// Beyond it, e^-x is lost beside e^x. That is then formed as a square, since e^x overflows before e^x / 2.
inline constexpr double kOneSided = 20;

template <class V>
HDLAB_INLINE V hyperbolicSine(V x) {
  const auto far = magnitude(x) > splat<V>(constant<kOneSided>);
  const V u = exponentialMinusOne(far ? magnitude(x) * constant<0.5> : magnitude(x));
  const V grown = u + constant<1.0>;
  const auto half = splat<V>(constant<0.5>);
  return withSignOf(far ? grown * half * grown : (u + u / grown) * half, x);
}

template <class V>
HDLAB_INLINE V hyperbolicCosine(V x) {
  const auto far = magnitude(x) > splat<V>(constant<kOneSided>);
  const V u = exponentialMinusOne(far ? magnitude(x) * constant<0.5> : magnitude(x));
  const V grown = u + constant<1.0>;
  return far ? grown * constant<0.5> * grown : constant<1.0> + u * u / (2 * grown);
}

template <class V>
HDLAB_INLINE V hyperbolicTangent(V x) {
  const V u = exponentialMinusOne(2 * atMost(magnitude(x), constant<kOneSided>));
  return withSignOf(u / (u + constant<2.0>), x);
}

}  // namespace hdlab
