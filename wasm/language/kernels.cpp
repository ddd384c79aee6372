#include <utility>

#include "language/arithmetic.hpp"
#include "language/instruction.hpp"
#include "math/elementwise.hpp"
#include "math/trigonometry.hpp"

namespace hdlab::formula {
namespace {

constexpr Pack kZero{};
constexpr Pack kOne{1, 1};
constexpr Pack kNotANumber{kNaN, kNaN};

int evenSize(const Instruction& instruction) { return (instruction.size + 1) & ~1; }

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
  transform(instruction.in[0].data, instruction.out, evenSize(instruction), rule);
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
  sinesAndCosines(i.in[0].data, cosineWanted ? i.twin : i.out, cosineWanted ? i.out : i.twin, evenSize(i));
}

template <Op op>
[[gnu::flatten]] void plain(const Instruction& instruction) {
  const auto [a, b, c] = instruction.in;
  double* out = instruction.out;
  for (int at = 0, size = instruction.size; at < size; at += 2)
    store(out + at, arithmetic(op, a.pack(at), b.pack(at), c.pack(at)));
}

template <std::size_t... ops>
constexpr auto plainKernels(std::index_sequence<ops...>) {
  return std::array{plain<static_cast<Op>(ops)>...};
}

[[gnu::noinline]] Pack power(Pack a, Pack b) {
  const Pack raised = positivePower(magnitude(a), magnitude(b));
  return b == kZero ? kOne : (b < kZero ? 1 / raised : raised);
}
Pack signedPower(Pack a, Pack b) { return withSignOf(power(a, b), a); }

Pack parity(Pack a) {
  const auto isWhole = [](Pack v) { return (v >= splat<Pack>(0x1p52)) | (v + 0x1p52 - 0x1p52 == v); };
  return isWhole(magnitude(a)) ? (isWhole(magnitude(a) / 2) ? kOne : -kOne) : kNotANumber;
}

void fillPack(const Instruction& instruction) {
  if (instruction.shape.width == 1 && instruction.size == 1) instruction.out[1] = instruction.out[0];
}

void gather(const Instruction& instruction) {
  const auto [width, terms] = instruction.shape;
  const double* in = instruction.in[0].data;
  const int* map = instruction.map;
  double* out = instruction.out;
  if (instruction.isRun) {
    copyNumbers(in + map[0] * width, out, instruction.size);
  } else if (width == 1) {
    forEach(
        {1, terms & ~1},
        [&](Pack& two) {
          two = Pack{in[map[0]], in[map[1]]};
          map += 2;
        },
        Written{out});
    if (terms % 2 != 0) out[terms - 1] = in[*map];
  } else {
    for (int lane = 0; lane < width; lane += 2) {
      for (int term = 0; term < terms; ++term)
        store(out + term * width + lane, load<Pack>(in + map[term] * width + lane));
    }
  }
  fillPack(instruction);
}

// The result starts as the operand `base`, unless it has taken over that one's storage.
void startFrom(const Instruction& instruction, Operand base) {
  double* out = instruction.out;
  if (base.data == out) return;
  if (base.mask == -1) return copyPacks(base.data, out, instruction.size);
  for (int at = 0, size = instruction.size; at < size; at += 2) store(out + at, base.pack(at));
}

// Both are whole, and the terms of a are a run.
void addRun(const Instruction& instruction) {
  const int first = instruction.map[0] * instruction.shape.width;
  const int count = instruction.shape.size();
  const double* base = instruction.in[1].data;
  double* out = instruction.out;
  for (const auto& [from, to] : {std::pair(0, first), std::pair(first + count, instruction.size)}) {
    if (base == nullptr) std::fill(out + from, out + to, -0.0);
    if (base != nullptr && base != out) copyNumbers(base + from, out + from, to - from);
  }
  if (base == nullptr) return copyNumbers(instruction.in[0].data, out + first, count);
  forEach(
      {1, count}, [](Pack& sum, Pack a, Pack b) { sum = a + b; }, Written{out + first}, Read{base + first},
      Read{instruction.in[0].data});
}

// Adding to -0 changes no number, not even the sign of a zero.
void addAt(const Instruction& instruction) {
  const Operand in = instruction.in[0];
  const Operand base = instruction.in[1];
  if (instruction.isRun && in.mask == -1 && base.mask == -1) return addRun(instruction);
  const auto [width, terms] = instruction.shape;
  const int* map = instruction.map;
  double* out = instruction.out;
  if (base.data != nullptr) startFrom(instruction, base);
  if (base.data == nullptr) forEach({1, instruction.size}, [](Pack& v) { v = -kZero; }, Written{out});
  for (int term = 0; width == 1 && term < terms; ++term) out[map[term]] += in[term];
  for (int lane = 0; lane + 1 < width; lane += 2) {
    for (int term = 0; term < terms; ++term) {
      double* to = out + map[term] * width + lane;
      store(to, load<Pack>(to) + in.pack(term * width + lane));
    }
  }
  fillPack(instruction);
}

// Between the row of the matrix and its place in the list of picks, for one run.
template <Op op>
void moveRow(const Instruction& instruction, int row, int pick, int lane) {
  const int width = instruction.shape.width;
  const int length = instruction.detail;
  const Operand in = instruction.in[0];
  double* out = instruction.out;
  for (int term = 0; term < length; ++term) {
    const int listed = (pick * length + term) * width + lane;
    const int placed = (row * length + term) * width + lane;
    if (op == Op::kPick) {
      out[listed] = row < 0 ? kNaN : instruction.isShared ? in.data[row * length + term] : in[placed];
    } else if (row >= 0) {
      out[placed] = op == Op::kPut ? in[listed] : out[placed] + in[listed];
    }
  }
}

// A row number that is not whole or is out of range picks NaN, and puts nothing.
template <Op op>
void withPickedRows(const Instruction& instruction) {
  const int width = instruction.shape.width;
  const int rows =
      (op == Op::kPick ? instruction.operandTerms[0] : instruction.shape.dimension) / instruction.detail;
  if (op == Op::kPut) startFrom(instruction, instruction.in[2]);
  if (op == Op::kAddPicked) std::fill_n(instruction.out, instruction.size, 0.0);
  for (int pick = 0; pick < instruction.operandTerms[1]; ++pick) {
    for (int lane = 0; lane < width; ++lane) {
      const double number = instruction.in[1][pick * width + lane];
      const bool isRow = number >= 1 && number <= rows && number == std::floor(number);
      moveRow<op>(instruction, isRow ? static_cast<int>(number) - 1 : -1, pick, lane);
    }
  }
  fillPack(instruction);
}

HDLAB_INLINE Block& wholeOperand(const Instruction& instruction) {
  if (instruction.from->data() != instruction.in[0].data)
    copyPacks(instruction.in[0].data, instruction.from->data(),
              instruction.operandTerms[0] * instruction.shape.width);
  return *instruction.from;
}

bool anyRun(Operand active) {
  PackBits found{};
  for (int lane = 0; lane <= active.mask; lane += 2) found |= bitsOf(active.pack(lane));
  return anyOf(found);
}

template <Op op>
void require(const Instruction& instruction) {
  const Operand in = instruction.in[0];
  const Operand live = op == Op::kRequireZero ? in : instruction.in[1];
  const auto unmet = [](Pack v, Pack isLive) {
    return op == Op::kRequireZero ? bitsOf(v) : bitsOf(zeroIfFinite(v)) & bitsOf(isLive);
  };
  const int last = instruction.size - 1;
  PackBits found = unmet(splat<Pack>(in[last]), splat<Pack>(live[last]));
  for (int at = 0; at < last; at += 2) found |= unmet(in.pack(at), live.pack(at));
  if (anyOf(found)) *instruction.flag = 1;
}

void runRoutine(const Instruction& instruction) {
  if (instruction.lent != nullptr) {
    *instruction.lent = instruction.routine->lend();
    return;
  }
  if (instruction.in[2].data != nullptr && !anyRun(instruction.in[2])) return;
  instruction.routine->run(instruction);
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

void copyPacks(const double* from, double* to, int count) {
  int at = 0;
  for (; at + kWidePackSize <= count; at += kWidePackSize) store(to + at, load<WidePack>(from + at));
  for (; at < count; at += 2) store(to + at, load<Pack>(from + at));
}

void copyNumbers(const double* from, double* to, int count) {
  copyPacks(from, to, count & ~1);
  if (count % 2 != 0) to[count - 1] = from[count - 1];
}

Kernel kernelOf(Op op) {
  static constexpr auto kPlain =
      plainKernels(std::make_index_sequence<static_cast<std::size_t>(Op::kCopy) + 1>());
  if (isArithmetic(op)) return kPlain.at(static_cast<std::size_t>(op));
  switch (op) {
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
    case Op::kSum: return [](const Instruction& i) { sumCoordinates(i.shape, wholeOperand(i), *i.to); };
    case Op::kLargest: return [](const Instruction& i) { maxCoordinate(i.shape, wholeOperand(i), *i.to); };
    case Op::kGather:
    case Op::kCoordinate: return gather;
    case Op::kScatter: return scatter<false>;
    case Op::kAddAt: return addAt;
    case Op::kProduct: return scatter<true>;
    case Op::kOthers: return others;
    case Op::kPick: return withPickedRows<Op::kPick>;
    case Op::kPut: return withPickedRows<Op::kPut>;
    case Op::kAddPicked: return withPickedRows<Op::kAddPicked>;
    case Op::kKeep: return plain<Op::kCopy>;
    case Op::kRequireZero: return require<Op::kRequireZero>;
    case Op::kRequireFinite: return require<Op::kRequireFinite>;
    case Op::kRepeat: return [](const Instruction& i) { *i.flag = anyRun(i.in[0]) ? 1 : 0; };
    default: return runRoutine;
  }
}

Kernel fixedPowerKernelOf(Op op) {
  if (op == Op::kPower) return [](const Instruction& i) { i.power->ofMagnitude(wholeOperand(i), *i.to); };
  return [](const Instruction& i) { i.power->withSign(wholeOperand(i), *i.to); };
}

}  // namespace hdlab::formula
