// Exponentials, logarithms and roots on packs. They are our own because results must not change with the
// C library, and because its scalar versions are several times slower. Polynomials are Chebyshev fits.
// Results below about 3e-308 are 0.
#pragma once

#include <numbers>

#include "math/pack.hpp"

namespace hdlab {
namespace detail {

// Adding this rounds to a whole number and leaves that number in the low bits.
inline constexpr double kRounder = 0x1.8p52;
inline constexpr std::uint64_t kTwoToThe52 = 0x4330000000000000;
inline constexpr double kLn2High = 0x1.62e42fee00000p-1;
inline constexpr double kLn2Low = 0x1.a39ef35793c76p-33;

template <class V>
struct LogParts {
  V octaves;
  V logMantissa;
};

// A normal x > 0 as 2^octaves m, with m in [√½, √2); log m = 2 atanh((m - 1)/(m + 1)).
template <class V>
HDLAB_INLINE LogParts<V> logParts(V x) {
  constexpr std::uint64_t kRootHalf = 0x3fe6a09e667f3bcd;
  constexpr std::uint64_t kOne = 0x3ff0000000000000;
  const auto shifted = bitsOf(x) + constant<kOne - kRootHalf>;
  const V octaves = fromBits((shifted >> 52) | constant<kTwoToThe52>) - constant<0x1p52 + 1023>;
  const V m = fromBits((shifted & constant<0x000fffffffffffffULL>)+constant<kRootHalf>);
  const auto one = splat<V>(constant<1.0>);
  const V s = inStep((m - one) / (m + one));
  const V z = s * s;
  const V series =
      polynomial<0.3333333333333335, 0.19999999999949722, 0.14285714313001635, 0.11111105565129939,
                 0.09091444727837474, 0.07665855309105386, 0.07308292712444311>(z);
  const V twice = s + s;
  return {octaves, inStep(twice + twice * z * series)};
}

// e^r - 1 for |r| ≤ log(2)/2. Even and odd terms are summed apart, which halves the latency.
template <class V>
HDLAB_INLINE V expm1Near0(V r) {
  const V z = inStep(r * r);
  const V even = polynomial<0.5000000000000001, 0.041666666666623824, 0.0013888888917367081,
                            2.4801521057868204e-05, 2.7620201591031547e-07>(z);
  const V odd = polynomial<0.16666666666666669, 0.008333333333330039, 0.00019841269863171557,
                           2.7557268276905696e-06, 2.5100472505694996e-08>(z);
  return r + z * (even + r * odd);
}

// 2^(n - 1) from n + kRounder, for -1022 ≤ n ≤ 1024; it is 0 at the lower end.
template <class V>
HDLAB_INLINE V halfPowerOfTwo(V rounded) {
  return fromBits((bitsOf(rounded) + constant<1022ULL>) << 52);
}

template <class V>
struct ExpParts {
  V halfScale;
  V excess;
};

// e^x as 2 halfScale (1 + excess).
template <class V>
HDLAB_INLINE ExpParts<V> expParts(V x) {
  x = atMost(atLeast(x, constant<-708.5>), constant<710.0>);
  const V rounded = inStep(x * constant<std::numbers::log2e> + constant<kRounder>);
  const V n = rounded - constant<kRounder>;
  const V excess = expm1Near0(x - n * constant<kLn2High> - n * constant<kLn2Low>);
  return {halfPowerOfTwo(rounded), excess};
}

}  // namespace detail

// 0, with no bit set, for a finite v; else NaN.
template <class V>
HDLAB_INLINE V zeroIfFinite(V v) {
  return v - v;  // NOLINT(misc-redundant-expression)
}

template <class V>
HDLAB_INLINE V exponential(V x) {
  const auto parts = detail::expParts(x);
  return (constant<2.0> + 2 * parts.excess) * parts.halfScale;
}

// e^x - 1
template <class V>
HDLAB_INLINE V exponentialMinusOne(V x) {
  const auto parts = detail::expParts(x);
  return 2 * (parts.halfScale * parts.excess + (parts.halfScale - constant<0.5>));
}

template <class V>
HDLAB_INLINE V logarithm(V x) {
  const auto small = x < splat<V>(constant<kLeastNormal>);
  const auto infinite = x == splat<V>(constant<kInfinity>);
  const bool anyExtreme = anyOf(small | infinite);
  auto parts = detail::logParts(anyExtreme ? (small ? x * constant<0x1p54> : x) : x);
  if (anyExtreme) parts.octaves -= small ? splat<V>(constant<54.0>) : V{};
  const V result = parts.octaves * constant<detail::kLn2High> +
                   (parts.logMantissa + parts.octaves * constant<detail::kLn2Low>)+zeroIfFinite(x);
  if (!anyExtreme) return result;
  const V outside = x == V{} ? splat<V>(constant<-kInfinity>) : splat<V>(constant<kNaN>);
  return x > V{} ? (infinite ? x : result) : outside;
}

// log(1 + x); the second term restores what rounding 1 + x lost.
template <class V>
HDLAB_INLINE V logarithmOnePlus(V x) {
  const V sum = constant<1.0> + x;
  const V log = logarithm(sum);
  const auto one = splat<V>(constant<1.0>);
  const V lost = (x - (sum - one)) / sum;
  return log + (magnitude(lost) < one ? lost : V{});
}

// x^e for x ≥ 0 and e > 0; a subnormal x counts as 0. The product of e and x's binary exponent is formed
// exactly, so the error is about (2 + e/2) units in the last place at any scale of x.
template <class V>
HDLAB_INLINE V positivePower(V x, V e) {
  const auto parts = detail::logParts(x);
  const V high = fromBits(bitsOf(e) & constant<~0xfffULL>);
  const V exact = high * parts.octaves;
  const V rest = inStep((e - high) * parts.octaves + e * constant<std::numbers::log2e> * parts.logMantissa);
  const auto rounder = splat<V>(constant<detail::kRounder>);
  const V rounded = inStep(atMost(atLeast(exact + rest, constant<-1022.0>), constant<1024.0>) + rounder);
  const V fraction = atMost(atLeast(exact - (rounded - rounder) + rest, constant<-1.0>), constant<1.0>);
  const V excess = detail::expm1Near0(fraction * constant<std::numbers::ln2>);
  const V result = (constant<2.0> + 2 * excess) * detail::halfPowerOfTwo(rounded);
  const V finite = x < splat<V>(constant<kInfinity>) ? result : x;
  return x < splat<V>(constant<kLeastNormal>) ? V{} : finite;
}

// ∛x for finite x ≥ 0, without division; a subnormal x counts as 0.
template <class V>
HDLAB_INLINE V cubeRoot(V x) {
  x = x < splat<V>(constant<kLeastNormal>) ? V{} : x;
  // The bits of a double are nearly its logarithm, so -bits/3 gives y ≈ x^(-1/3) within 3.5%.
  const V bits = fromBits((bitsOf(x) >> 12) | constant<detail::kTwoToThe52>);
  V y =
      inStep(fromBits(bitsOf(constant<0x1p52 * 4 / 3 + 0x553ef0ff289ddp0> - bits * constant<1.0 / 3>) << 12));
  // With e = 1 - x y³: x^(-1/3) = y (1 - e)^(-1/3), and ∛x = x y² (1 - e)^(-2/3).
  const auto one = splat<V>(constant<1.0>);
  V e = inStep(one - (x * y) * (y * y));
  const V square = e * e;
  y = inStep(y * ((one + e * constant<0.33333141975449837>)+square *
                  (polynomial<0.22222052078994278, 0.17422650438112214>(e) +
                   square * constant<0.14526610954416402>)));
  const V root = x * y * y;
  e = one - root * y;
  return root + (root * e) * polynomial<2.0 / 3, 5.0 / 9>(e);
}

}  // namespace hdlab
