#include <cmath>

#include "language/instruction.hpp"
#include "math/elementwise.hpp"
#include "math/trigonometry.hpp"

namespace hdlab::formula {
namespace {

constexpr Pack kZero{};
constexpr Pack kOne{1, 1};
constexpr Pack kNotANumber{kNaN, kNaN};

int paddedSize(const Instruction& instruction) { return (instruction.size + 1) & ~1; }

template <Pack (*rule)(Pack, Pack)>
void binary(const Instruction& instruction) {
  const Operand a = instruction.in[0];
  const Operand b = instruction.in[1];
  double* out = instruction.out;
  for (int at = 0, size = instruction.size; at < size; at += 2) store(out + at, rule(a.pack(at), b.pack(at)));
}

template <Pack (*rule)(Pack)>
void unary(const Instruction& instruction) {
  const double* in = instruction.in[0].data;
  double* out = instruction.out;
  for (int at = 0, size = instruction.size; at < size; at += 2) store(out + at, rule(load<Pack>(in + at)));
}

// For a long rule, which takes wide packs too.
template <const auto& rule>
[[gnu::flatten]] void wide(const Instruction& instruction) {
  transform(instruction.in[0].data, instruction.out, paddedSize(instruction), rule);
}

constexpr auto kExp = [](auto v, int) { return exponential(v); };
constexpr auto kExpm1 = [](auto v, int) { return exponentialMinusOne(v); };
constexpr auto kLog = [](auto v, int) { return logarithm(v); };
constexpr auto kLog1p = [](auto v, int) { return logarithmOnePlus(v); };
constexpr auto kSinh = [](auto v, int) { return hyperbolicSine(v); };
constexpr auto kCosh = [](auto v, int) { return hyperbolicCosine(v); };
constexpr auto kTanh = [](auto v, int) { return hyperbolicTangent(v); };

template <bool cosineWanted>
void circular(const Instruction& i) {
  sinesAndCosines(i.in[0].data, cosineWanted ? i.twin : i.out, cosineWanted ? i.out : i.twin, paddedSize(i));
}

Pack add(Pack a, Pack b) { return a + b; }
Pack subtract(Pack a, Pack b) { return a - b; }
Pack multiply(Pack a, Pack b) { return a * b; }
Pack divide(Pack a, Pack b) { return a / b; }
// NaN on either side passes through these two.
Pack lesser(Pack a, Pack b) { return a < b ? a : (b <= a ? b : a + b); }
Pack greater(Pack a, Pack b) { return a > b ? a : (b >= a ? b : a + b); }
Pack sign(Pack a) { return a > kZero ? kOne : (a < kZero ? -kOne : a); }
Pack logSlope(Pack a) { return a < kZero ? kNotANumber : 1 / a; }
Pack tame(Pack a, Pack b) { return ((b == kZero) & (magnitude(a) == splat<Pack>(kInfinity))) ? kZero : a; }
Pack unlessOverflow(Pack a, Pack b) { return a == splat<Pack>(kInfinity) ? b : a; }
Pack overflowed(Pack a) { return a == splat<Pack>(kInfinity) ? kOne : kZero; }
Pack timesOrZero(Pack a, Pack b) { return a * tame(b, a); }
Pack roundedDown(Pack a) { return Pack{std::floor(a[0]), std::floor(a[1])}; }

[[gnu::noinline]] Pack power(Pack a, Pack b) {
  const Pack raised = positivePower(magnitude(a), magnitude(b));
  return b == kZero ? kOne : (b < kZero ? 1 / raised : raised);
}
Pack signedPower(Pack a, Pack b) { return withSignOf(power(a, b), a); }

Pack parity(Pack a) {
  const auto isWhole = [](Pack v) { return (v >= splat<Pack>(0x1p52)) | (v + 0x1p52 - 0x1p52 == v); };
  return isWhole(magnitude(a)) ? (isWhole(magnitude(a) / 2) ? kOne : -kOne) : kNotANumber;
}

// -0 counts as negative under an odd power, whose slope takes the sign of its base, and is in every domain.
Pack ifNegative(Pack a, Pack b) {
  return ((a < kZero) | ((withSignOf(kOne, a) < kZero) & (b < kZero))) ? b : kOne;
}

void fillPack(const Instruction& instruction) {
  if (instruction.shape.width == 1 && instruction.size == 1) instruction.out[1] = instruction.out[0];
}

void gather(const Instruction& instruction) {
  const auto [width, terms] = instruction.shape;
  for (int term = 0; term < terms; ++term) {
    const double* from = instruction.in[0].data + instruction.map[term] * width;
    for (int lane = 0; lane < width; ++lane) instruction.out[term * width + lane] = from[lane];
  }
  fillPack(instruction);
}

template <bool multiplies>
void scatter(const Instruction& instruction) {
  const auto [width, terms] = instruction.shape;
  const Operand in = instruction.in[0];
  std::fill_n(instruction.out, instruction.size, multiplies ? 1.0 : 0.0);
  for (int term = 0; term < terms; ++term) {
    double* to = instruction.out + instruction.map[term] * width;
    for (int lane = 0; lane < width; ++lane) {
      to[lane] = multiplies ? to[lane] * in[term * width + lane] : to[lane] + in[term * width + lane];
    }
  }
  fillPack(instruction);
}

// The product of the terms before, times that of the terms after: no division, so zeros are no trouble.
void others(const Instruction& instruction) {
  const auto [width, terms] = instruction.shape;
  const int* map = instruction.map;
  for (int lane = 0; lane < width; ++lane) {
    double running = 1;
    for (int term = 0; term < terms; ++term) {
      if (term > 0 && map[term] != map[term - 1]) running = 1;
      instruction.out[term * width + lane] = running;
      running *= instruction.in[0][term * width + lane];
    }
    for (int term = terms - 1; term >= 0; --term) {
      if (term == terms - 1 || map[term] != map[term + 1]) running = 1;
      instruction.out[term * width + lane] *= running;
      running *= instruction.in[0][term * width + lane];
    }
  }
  fillPack(instruction);
}

}  // namespace

Kernel kernelOf(Op op) {
  switch (op) {
    case Op::kAdd: return binary<add>;
    case Op::kSubtract: return binary<subtract>;
    case Op::kMultiply: return binary<multiply>;
    case Op::kDivide: return binary<divide>;
    case Op::kMin: return binary<lesser>;
    case Op::kMax: return binary<greater>;
    case Op::kAbs: return unary<magnitude<Pack>>;
    case Op::kSqrt: return unary<squareRoot<Pack>>;
    case Op::kExp: return wide<kExp>;
    case Op::kExpm1: return wide<kExpm1>;
    case Op::kLog: return wide<kLog>;
    case Op::kLog1p: return wide<kLog1p>;
    case Op::kSin: return circular<false>;
    case Op::kCos: return circular<true>;
    case Op::kTan: return unary<tangent>;
    case Op::kAtan: return unary<arcTangent>;
    case Op::kSinh: return wide<kSinh>;
    case Op::kCosh: return wide<kCosh>;
    case Op::kTanh: return wide<kTanh>;
    case Op::kAsin: return unary<arcSine>;
    case Op::kAcos: return unary<arcCosine>;
    case Op::kAsinh: return unary<areaSine>;
    case Op::kAcosh: return unary<areaCosine>;
    case Op::kAtanh: return unary<areaTangent>;
    case Op::kAtan2: return binary<angleOf>;
    case Op::kHypot: return binary<hypotenuse>;
    case Op::kPower: return binary<power>;
    case Op::kSignedPower: return binary<signedPower>;
    case Op::kParity: return unary<parity>;
    case Op::kIfNegative: return binary<ifNegative>;
    case Op::kSign: return unary<sign>;
    case Op::kFloor: return unary<roundedDown>;
    case Op::kUnlessOverflow: return binary<unlessOverflow>;
    case Op::kOverflowed: return unary<overflowed>;
    case Op::kTimesOrZero: return binary<timesOrZero>;
    case Op::kLogSlope: return unary<logSlope>;
    case Op::kTame: return binary<tame>;
    case Op::kSum: return [](const Instruction& i) { sumCoordinates(i.shape, *i.from, *i.to); };
    case Op::kLargest: return [](const Instruction& i) { maxCoordinate(i.shape, *i.from, *i.to); };
    case Op::kGather: return gather;
    case Op::kScatter: return scatter<false>;
    case Op::kProduct: return scatter<true>;
    case Op::kOthers: return others;
    default: return nullptr;
  }
}

Kernel fixedPowerKernelOf(Op op) {
  if (op == Op::kPower) return [](const Instruction& i) { i.power->ofMagnitude(*i.from, *i.to); };
  return [](const Instruction& i) { i.power->withSign(*i.from, *i.to); };
}

}  // namespace hdlab::formula
