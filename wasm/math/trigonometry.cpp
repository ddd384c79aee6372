#include "math/trigonometry.hpp"

#include <array>
#include <cmath>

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
struct Angle {
  PackBits quarters;
  Pack rest;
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

// Below 2^20, a multiple of each 33-bit piece of π/2 is exact.
HDLAB_INLINE Angle reduce(Pack x) {
  const Pack rounded = x * (2 / pi) + detail::kRounder;
  const Pack n = rounded - detail::kRounder;
  const Pack rest =
      x - n * 0x1.921fb544p+0 - n * 0x1.0b4611a6p-34 - n * 0x1.3198a2ep-69 - n * 0x1.b839a252049c1p-104;
  const auto large = (magnitude(x) > splat<Pack>(0x1p20)) & (magnitude(x) < splat<Pack>(kInfinity));
  if (!anyOf(large)) return {bitsOf(rounded), rest};
  auto quarters = bitCast<std::array<std::uint64_t, 2>>(rounded);
  auto rests = bitCast<std::array<double, 2>>(rest);
  for (int side = 0; side < 2; ++side) {
    if (large[side] != 0) reduceLarge(x[side], quarters[side], rests[side]);
  }
  return {bitCast<PackBits>(quarters), bitCast<Pack>(rests)};
}

// Taylor series, for |r| ≤ π/4.
HDLAB_INLINE Pack sineNear0(Pack r) {
  const Pack z = r * r;
  return r + r * z *
                 polynomial(z, -1.0 / 6, 1.0 / 120, -1.0 / 5040, 1.0 / 362880, -1.0 / 39916800,
                            1.0 / 6227020800, -1.0 / 1307674368000, 1.0 / 355687428096000);
}

HDLAB_INLINE Pack cosineNear0(Pack r) {
  return polynomial(r * r, 1.0, -0.5, 1.0 / 24, -1.0 / 720, 1.0 / 40320, -1.0 / 3628800, 1.0 / 479001600,
                    -1.0 / 87178291200, 1.0 / 20922789888000);
}

HDLAB_INLINE auto isOdd(PackBits quarters) { return fromBits((quarters & 1) << 62) != Pack{}; }

[[gnu::noinline]] Pack sineAhead(Pack x, std::uint64_t quartersAhead) {
  const Angle angle = reduce(x);
  const PackBits quarters = angle.quarters + quartersAhead;
  const Pack value = isOdd(quarters) ? cosineNear0(angle.rest) : sineNear0(angle.rest);
  return fromBits(bitsOf(value) ^ ((quarters << 62) & kSignBit));
}

[[gnu::noinline]] Pack grown(Pack x) { return exponentialMinusOne(x); }

// Beyond it, e^-x is lost beside e^x. That is then formed as a square, since e^x overflows before e^x / 2.
constexpr double kOneSided = 20;

}  // namespace

Pack sine(Pack x) { return sineAhead(x, 0); }
Pack cosine(Pack x) { return sineAhead(x, 1); }

Pack tangent(Pack x) {
  const Angle angle = reduce(x);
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
      polynomial(t * t, -0.3333333333333333, 0.19999999999995513, -0.1428571428466518, 0.11111111015146714,
                 -0.0909090457366906, 0.07692183087342026, -0.06664509989818045, 0.058581362519061465,
                 -0.05085383488842831, 0.03922974453661223, -0.019174543572021332);
  constexpr double kEighthTurnLow = 3.061616997868383e-17;
  return withSignOf(eighths * (pi / 4) + (t + (t * t * t * series + eighths * kEighthTurnLow)), x);
}

Pack hyperbolicSine(Pack x) {
  const auto far = magnitude(x) > splat<Pack>(kOneSided);
  const Pack u = grown(far ? magnitude(x) / 2 : magnitude(x));
  return withSignOf(far ? (u + 1) / 2 * (u + 1) : (u + u / (u + 1)) / 2, x);
}

Pack hyperbolicCosine(Pack x) {
  const auto far = magnitude(x) > splat<Pack>(kOneSided);
  const Pack u = grown(far ? magnitude(x) / 2 : magnitude(x));
  return far ? (u + 1) / 2 * (u + 1) : 1 + u * u / (2 * (u + 1));
}

Pack hyperbolicTangent(Pack x) {
  const Pack u = grown(2 * atMost(magnitude(x), kOneSided));
  return withSignOf(u / (u + 2), x);
}

}  // namespace hdlab
