#pragma once

#include <cstdint>

namespace hdlab::formula {

// What a node of the expression graph computes from its operands a, b and c.
enum class Op : std::uint8_t {
  // Term by term. An operand with one term stands for that value in every term.
  kAdd,
  kSubtract,
  kMultiply,
  kDivide,
  kMin,
  kMax,
  kAbs,
  kSqrt,
  kExp,
  kExpm1,
  kLog,
  kLog1p,
  kSin,
  kCos,
  kTan,
  kAtan,
  kSinh,
  kCosh,
  kTanh,
  kAsin,
  kAcos,
  kAsinh,
  kAcosh,
  kAtanh,
  kAtan2,
  kHypot,
  kPower,        // |a|^b
  kSignedPower,  // sign(a) |a|^b
  kParity,       // (-1)^a, or NaN unless a is whole
  kIfNegative,   // b where a is negative, else 1
  kSign,
  kFloor,
  kUnlessOverflow,  // a, but b where a is +∞
  kOverflowed,      // 1 where a is +∞, else 0
  kTimesOrZero,     // a b, but 0 where a is 0 and b is infinite
  kLogSlope,        // 1/a, or NaN where a is negative
  kTame,            // a, but 0 where it is infinite and b is 0: the slope at a cusp
  // Across terms.
  kSum,
  kLargest,
  kGather,   // term t is term map[t] of a
  kScatter,  // term s is the sum of the terms t of a with map[t] = s
  kProduct,  // the same with products, for a map that never falls
  kOthers,   // term t is that product without term t
  // Nothing to compute.
  kWithSlope,   // b, as a function of a whose slope is c
  kCoordinate,  // term t is coordinate map[t]
  kConstant,
  kParameter,
};

}  // namespace hdlab::formula
