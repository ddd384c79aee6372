// The plain operations of the graph, written once. The tape runs them on packs, and the kernel emitter on
// values that write down what is done to them.
#pragma once

#include <cmath>

#include "language/op.hpp"
#include "language/window.hpp"

namespace hdlab::formula {

HDLAB_INLINE Pack filled(Pack /*like*/, double value) { return splat<Pack>(value); }
HDLAB_INLINE Pack choose(PackMask test, Pack a, Pack b) { return test ? a : b; }
HDLAB_INLINE Pack roundedDown(Pack a) { return Pack{std::floor(a[0]), std::floor(a[1])}; }
HDLAB_INLINE PackMask hasSign(Pack a) { return bitCast<PackMask>(a) < PackMask{}; }

template <class V>
HDLAB_INLINE V arithmetic(Op op, V a, V b, V c) {
  const auto number = [a](double value) { return filled(a, value); };
  const auto flag = [&](auto test) { return choose(test, number(1), number(0)); };
  const auto tame = [&](V slope, V at) {
    return choose((at == number(0)) & (magnitude(slope) == number(kInfinity)), number(0), slope);
  };
  switch (op) {
    case Op::kAdd: return a + b;
    case Op::kSubtract: return a - b;
    case Op::kMultiply: return a * b;
    case Op::kDivide: return a / b;
    // NaN on either side passes through these two.
    case Op::kMin: return choose(a < b, a, choose(b <= a, b, a + b));
    case Op::kMax: return choose(b < a, a, choose(a <= b, b, a + b));
    case Op::kAbs: return magnitude(a);
    case Op::kSqrt: return squareRoot(a);
    case Op::kSign: return choose(number(0) < a, number(1), choose(a < number(0), number(-1), a));
    case Op::kFloor: return roundedDown(a);
    case Op::kLess: return flag(a < b);
    case Op::kLessOrEqual: return flag(a <= b);
    case Op::kEqual: return flag(a == b);
    case Op::kUnequal: return choose(a == b, number(0), number(1));
    case Op::kWhere: return choose(a == number(0), c, b);
    // -0 counts as negative under an odd power, whose slope takes the sign of its base, and is in every
    // domain.
    case Op::kIfNegative: return choose((a < number(0)) | (hasSign(a) & (b < number(0))), b, number(1));
    case Op::kUnlessOverflow: return choose(a == number(kInfinity), b, a);
    case Op::kOverflowed: return flag(a == number(kInfinity));
    case Op::kTimesOrZero: return a * tame(b, a);
    case Op::kLogSlope: return choose(a < number(0), number(kNaN), number(1) / a);
    case Op::kTame: return tame(a, b);
    case Op::kOutside: return outsideWindow(a, b, c);
    default: return a;
  }
}

}  // namespace hdlab::formula
