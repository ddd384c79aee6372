#include "math/trigonometry.hpp"

#include <array>
#include <cmath>

#include "math/elementwise.hpp"

namespace hdlab {
namespace {

using std::numbers::pi;

// 2/π, 24 bits at a time.
constexpr std::array<int, 50> kTwoOverPi{
    0xa2f983, 0x6e4e44, 0x1529fc, 0x2757d1, 0xf534dd, 0xc0db62, 0x95993c, 0x439041, 0xfe5163, 0xabdebb,
    0xc561b7, 0x246e3a, 0x424dd2, 0xe00649, 0x2eea09, 0xd1921c, 0xfe1deb, 0x1cb129, 0xa73ee8, 0x8235f5,
    0x2ebb44, 0x84e99c, 0x7026b4, 0x5f7e41, 0x3991d6, 0x398353, 0x39f49c, 0x845f8b, 0xbdf928, 0x3b1ff8,
    0x97ffde, 0x05980f, 0xef2f11, 0x8b5a0a, 0x6d1f6d, 0x367ecf, 0x27cb09, 0xb74f46, 0x3f669e, 0x5fea2d,
    0x7527ba, 0xc7ebe5, 0xf17b3d, 0x0739f7, 0x8a5292, 0xea6bfb, 0x5fb11f, 0x8d5d08, 0x560330, 0x46fc7b};

// x = quarters π/2 + rest, with |rest| ≤ π/4. Only the last two bits of `quarters` count.
template <class V>
struct Angle {
  decltype(bitsOf(V{})) quarters;
  V rest;
};

// Half of x's digits times 24 bits of 2/π is exact, and so is dropping that product's whole turns.
[[gnu::noinline]] void reduceLarge(double x, std::uint64_t& quarters, double& rest) {
  const auto leading = bitCast<double>(bitCast<std::uint64_t>(x) & ~0x7ffffffULL);
  std::array parts{leading, x - leading};
  double whole = 0;
  double high = 0;
  double low = 0;
  for (const int bits : kTwoOverPi) {
    if (std::abs(parts[0]) < 0x1p-130) break;
    for (double& part : parts) {
      part *= 0x1p-24;
      const double term = part * bits - 4 * std::rint(part * bits / 4);
      const double sum = high + term;
      const double taken = sum - high;
      low += (high - (sum - taken)) + (term - taken);
      whole += std::rint(sum);
      high = sum - std::rint(sum);
    }
  }
  quarters = static_cast<std::uint64_t>(static_cast<std::int64_t>(whole));
  rest = (high + low) * (pi / 2);
}

// Below it, a multiple of each 33-bit piece of π/2 is exact.
constexpr double kLargeAngle = 0x1p20;

template <class V>
HDLAB_INLINE Angle<V> reduce(V x) {
  const V rounded = x * constant<2 / pi> + constant<detail::kRounder>;
  const V n = inStep(rounded - constant<detail::kRounder>);
  const V rest = inStep(x - n * constant<0x1.921fb544p+0> - n * constant<0x1.0b4611a6p-34> -
                        n * constant<0x1.3198a2ep-69> - n * constant<0x1.b839a252049c1p-104>);
  if (!anyOf(magnitude(x) > splat<V>(constant<kLargeAngle>))) return {bitsOf(rounded), rest};
  constexpr int kSize = sizeof x / sizeof(double);
  const auto angles = bitCast<std::array<double, kSize>>(x);
  auto quarters = bitCast<std::array<std::uint64_t, kSize>>(rounded);
  auto rests = bitCast<std::array<double, kSize>>(rest);
  for (int at = 0; at < kSize; ++at) {
    if (std::abs(angles[at]) > kLargeAngle && std::isfinite(angles[at]))
      reduceLarge(angles[at], quarters[at], rests[at]);
  }
  return {bitsOf(bitCast<V>(quarters)), bitCast<V>(rests)};
}

// Taylor series, for |r| ≤ π/4.
template <class V>
HDLAB_INLINE V sineNear0(V r) {
  const V z = r * r;
  return r + r * z *
                 polynomial<-1.0 / 6, 1.0 / 120, -1.0 / 5040, 1.0 / 362880, -1.0 / 39916800, 1.0 / 6227020800,
                            -1.0 / 1307674368000, 1.0 / 355687428096000>(z);
}

template <class V>
HDLAB_INLINE V cosineNear0(V r) {
  return polynomial<1.0, -0.5, 1.0 / 24, -1.0 / 720, 1.0 / 40320, -1.0 / 3628800, 1.0 / 479001600,
                    -1.0 / 87178291200, 1.0 / 20922789888000>(r * r);
}

template <class Bits>
HDLAB_INLINE auto isOdd(Bits quarters) {
  return fromBits((quarters << 63) >> 1) != fromBits(Bits{});
}

// Beyond it, 1 is lost beside x², so asinh x and acosh x are log 2x.
constexpr double kFarFromOne = 0x1p28;

// log(1 + near), or log 2x for a large x.
[[gnu::noinline]] Pack area(Pack x, Pack near) {
  const auto far = x > splat<Pack>(kFarFromOne);
  return logarithmOnePlus(far ? x - 1 : near) + (far ? splat<Pack>(std::numbers::ln2) : Pack{});
}

}  // namespace

[[gnu::flatten]] void sinesAndCosines(const double* angles, double* sines, double* cosines, int size) {
  transform(angles, sines, size, [=]<class V>(V x, int at) {
    const auto [quarters, rest] = reduce(x);
    const auto cosine = bitsOf(cosineNear0(rest));
    const auto sine = bitsOf(sineNear0(rest));
    const auto swap = (sine ^ cosine) & bitCast<decltype(bitsOf(x))>(isOdd(quarters));
    const auto flip = (quarters >> 1) << 63;
    store(cosines + at, cosine ^ swap ^ flip ^ (quarters << 63));
    return fromBits(sine ^ swap ^ flip);
  });
}

Pack tangent(Pack x) {
  const Angle<Pack> angle = reduce(x);
  const Pack s = sineNear0(angle.rest);
  const Pack c = cosineNear0(angle.rest);
  return (isOdd(angle.quarters) ? -c : s) / (isOdd(angle.quarters) ? s : c);
}

// atan a = π/4 + atan((a - 1)/(a + 1)) = π/2 + atan(-1/a) brings the argument within tan(π/8).
Pack arcTangent(Pack x) {
  const Pack a = magnitude(x);
  const auto small = a < splat<Pack>(std::numbers::sqrt2 - 1);
  const auto large = a > splat<Pack>(std::numbers::sqrt2 + 1);
  const Pack t = small ? a : (large ? splat<Pack>(-1.0) : a - 1) / (large ? a : a + 1);
  const Pack eighths = small ? Pack{} : (large ? splat<Pack>(2.0) : splat<Pack>(1.0));
  const Pack series =
      polynomial<-0.3333333333333333, 0.19999999999995513, -0.1428571428466518, 0.11111111015146714,
                 -0.0909090457366906, 0.07692183087342026, -0.06664509989818045, 0.058581362519061465,
                 -0.05085383488842831, 0.03922974453661223, -0.019174543572021332>(t * t);
  constexpr double kEighthTurnLow = 3.061616997868383e-17;
  return withSignOf(eighths * (pi / 4) + (t + (t * t * t * series + eighths * kEighthTurnLow)), x);
}

Pack arcSine(Pack x) { return arcTangent(x / squareRoot((1 - x) * (1 + x))); }

Pack arcCosine(Pack x) { return 2 * arcTangent(squareRoot((1 - x) / (1 + x))); }

Pack angleOf(Pack y, Pack x) {
  const Pack angle = arcTangent(((y == Pack{}) & (x == Pack{})) ? Pack{} : y / magnitude(x));
  return x < Pack{} ? withSignOf(splat<Pack>(pi), y) - angle : angle;
}

Pack hypotenuse(Pack a, Pack b) {
  const auto swapped = magnitude(a) < magnitude(b);
  const Pack longer = magnitude(swapped ? b : a);
  const Pack shorter = magnitude(swapped ? a : b);
  const Pack ratio = shorter == longer ? splat<Pack>(1.0) : shorter / longer;
  return longer * squareRoot(1 + ratio * ratio);
}

Pack areaSine(Pack x) {
  const Pack a = magnitude(x);
  return withSignOf(area(a, a + a * a / (1 + squareRoot(1 + a * a))), x);
}

Pack areaCosine(Pack x) { return area(x, x - 1 + squareRoot(x - 1) * squareRoot(x + 1)); }

Pack areaTangent(Pack x) {
  const Pack a = magnitude(x);
  return withSignOf(area(Pack{}, 2 * a / (1 - a)) / 2, x);
}

}  // namespace hdlab
