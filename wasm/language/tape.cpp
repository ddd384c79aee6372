#include "language/tape.hpp"

#include <cmath>
#include <utility>

#include "math/elementwise.hpp"

namespace hdlab::formula {
namespace {

template <int op, class V>
HDLAB_INLINE V arithmetic(V a, V b) {
  if constexpr (op == static_cast<int>(Op::kAdd)) return a + b;
  if constexpr (op == static_cast<int>(Op::kSubtract)) return a - b;
  return op == static_cast<int>(Op::kMultiply) ? a * b : a;
}

// In turns of `packs` packs.
template <int code, int packs>
HDLAB_INLINE void runFused(const Instruction& instruction) {
  const auto [a, b, c, d] = instruction.in;
  double* out = instruction.out;
  const int size = instruction.size;
  int at = 0;
  do {
#pragma GCC unroll 4
    for (int ahead = 0; ahead < 2 * packs; ahead += 2) {
      const Pack left = arithmetic<code / 4 % 4>(a.pack(at, ahead), b.pack(at, ahead));
      store(out + at + ahead,
            arithmetic<code / 16>(left, arithmetic<code % 4>(c.pack(at, ahead), d.pack(at, ahead))));
    }
    at += 2 * packs;
  } while (at < size);
}

// The comparisons compile to one jump table.
template <int... codes>
HDLAB_INLINE bool runIfFused(const Instruction& instruction, std::integer_sequence<int, codes...>) {
  const int code = instruction.code;
  return ((code == codes && (runFused<codes, 1>(instruction), true)) || ...);
}

template <int... codes>
constexpr std::array<Kernel, kFusedCodes> wideKernels(std::integer_sequence<int, codes...>) {
  return {runFused<codes, kWidePackSize / 2>...};
}

// Calls `rule` with a type and a place for each wide pack below `wideSize`, then each pack, then the number
// left.
template <class Rule>
HDLAB_INLINE void sweep(int wideSize, int size, Rule rule) {
  int at = 0;
  for (; at + kWidePackSize <= wideSize; at += kWidePackSize) rule(WidePack{}, at);
  for (; at + 2 <= size; at += 2) rule(Pack{}, at);
  if (at < size) rule(0.0, at);
}

const char* faultOf(Op op, double a, double b) {
  if (!std::isfinite(a)) return nullptr;
  switch (op) {
    case Op::kLog1p: a += 1; [[fallthrough]];
    case Op::kLog:
      if (a == 0) return "takes the logarithm (log) of 0";
      return a < 0 ? "takes the logarithm (log) of a negative number" : nullptr;
    case Op::kSqrt: return a < 0 ? "takes the square root (sqrt) of a negative number" : nullptr;
    case Op::kAsin:
    case Op::kAcos: return std::abs(a) > 1 ? "takes asin or acos of a number outside −1 to 1" : nullptr;
    case Op::kAcosh: return a < 1 ? "takes acosh of a number below 1" : nullptr;
    case Op::kAtanh:
      return std::abs(a) >= 1 ? "takes atanh of a number that is not between −1 and 1" : nullptr;
    case Op::kDivide: return b == 0 ? "divides by 0" : nullptr;
    case Op::kPower:
    case Op::kSignedPower: return a == 0 && b < 0 ? "raises 0 to a negative power" : nullptr;
    case Op::kIfNegative:
      return a < 0 && std::isnan(b) ? "raises a negative number to a fractional power" : nullptr;
    default: return nullptr;
  }
}

}  // namespace

Kernel wideKernelOf(int code) {
  static constexpr auto kKernels = wideKernels(std::make_integer_sequence<int, kFusedCodes>());
  return kKernels[code];
}

void Tape::run(const Instruction* from, const Instruction* to) {
  for (; from < to; ++from) {
    if (!runIfFused(*from, std::make_integer_sequence<int, kFusedCodes>())) from->kernel(*from);
  }
}

HDLAB_INLINE void Tape::takeIn(const Block& at) {
  const double* point = at.data();
  for (const auto [to, index] : lone_) store(to, splat<Pack>(point[index]));
  double* input = input_;
  if (input == nullptr) return;
  const int size = shape_.size();
  sweep(size, size, [=]<class V>(V, int next) { store(input + next, load<V>(point + next)); });
}

HDLAB_INLINE void Tape::deposit(const Deposit& share, double* gradient) const {
  const Operand scale = share.scale;
  const Operand factor = share.factor;
  const int size = share.size;
  if (share.map != nullptr) {
    for (int at = 0, term = 0, width = shape_.width; at < size; ++term) {
      double* to = gradient + share.map[term] * width;
      for (int lane = 0; lane < width; ++lane, ++at) to[lane] += scale[at] * factor[at];
    }
    return;
  }
  double* to = gradient + share.offset;
  sweep(factor.fillsWidePacks() ? size : 0, size, [=, adds = share.adds]<class V>(V, int at) {
    const V slope = scale.pack<V>(at) * factor.pack<V>(at);
    store(to + at, adds ? load<V>(to + at) + slope : slope);
  });
}

void Tape::evaluate(const Block& at, Block& gradient, Lanes* value) {
  takeIn(at);
  const Instruction* first = instructions_.data();
  run(first + fixedEnd_, value == nullptr ? first + gradientEnd_ : first + instructions_.size());
  for (const Deposit& share : deposits_) deposit(share, gradient.data());
  if (value == nullptr) return;
  double* to = value->data();
  const double* from = value_;
  for (int lane = 0, width = shape_.width; lane < width; lane += 2) store(to + lane, load<Pack>(from + lane));
}

std::string Tape::whyNotFinite(const Block& at, int lane) {
  const std::string fault = whyUndefined(at, lane);
  return fault.empty() ? whatOverflows(at, lane) : fault;
}

std::string Tape::whyUndefined(const Block& at, int lane) {
  takeIn(at);
  for (const Instruction& instruction : instructions_) {
    const bool typed = instruction.node != kAbsent && instruction.node < program_.typedNodes;
    for (int next = lane; typed && instruction.map == nullptr && next < instruction.size;
         next += shape_.width) {
      const Op op = program_.graph[instruction.node].op;
      if (const char* fault = faultOf(op, instruction.in[0][next], instruction.in[1][next])) return fault;
    }
    run(&instruction, &instruction + 1);
  }
  return "";
}

std::string Tape::whatOverflows(const Block& at, int lane) {
  if (program_.parts.empty()) return "";
  // Nodes that have no instruction of their own pass on what their operands have.
  enum State : std::uint8_t { kUnseen, kFinite, kNotFinite };
  std::vector<State> states(program_.graph.size());
  takeIn(at);
  for (const Instruction& instruction : instructions_) {
    run(&instruction, &instruction + 1);
    if (instruction.node == kAbsent) continue;
    states[instruction.node] = kFinite;
    for (int next = lane; next < instruction.size; next += shape_.width) {
      if (!std::isfinite(instruction.out[next])) states[instruction.node] = kNotFinite;
    }
  }
  std::vector<Id> origins(program_.value + 1, kAbsent);
  for (Id id = 0; id <= program_.value; ++id) {
    if (states[id] == kFinite) continue;
    const Node node = program_.graph[id];
    if (states[id] == kNotFinite) origins[id] = id;
    for (const Id operand : {node.b, node.op == Op::kWithSlope ? kAbsent : node.a}) {
      if (operand != kAbsent && origins[operand] != kAbsent) origins[id] = origins[operand];
    }
  }
  return describeOverflow(program_, origins.back());
}

}  // namespace hdlab::formula
