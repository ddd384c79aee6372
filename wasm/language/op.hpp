#pragma once

#include <cstdint>

namespace hdlab::formula {

// What a node of the expression graph computes from its operands a, b and c.
enum class Op : std::uint8_t {
  // Term by term. An operand with one term stands for that value in every term.
  // These are plain arithmetic, which arithmetic.hpp defines.
  kAdd,
  kSubtract,
  kMultiply,
  kDivide,
  kMin,
  kMax,
  kAbs,
  kSqrt,
  kSign,
  kFloor,
  kLess,  // the four comparisons give 1 or 0
  kLessOrEqual,
  kEqual,
  kUnequal,
  kWhere,           // b where a is not 0, else c
  kIfNegative,      // b where a is negative, else 1
  kUnlessOverflow,  // a, but b where a is +∞
  kOverflowed,      // 1 where a is +∞, else 0
  kTimesOrZero,     // a b, but 0 where a is 0 and b is infinite
  kLogSlope,        // 1/a, or NaN where a is negative
  kTame,            // a, but 0 where it is infinite and b is 0: the slope at a cusp
  kOutside,         // all bits set where a is outside the window of offset b and span c, and none elsewhere
  kCopy,
  // These have longer kernels.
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
  // Across terms.
  kSum,
  kLargest,
  kGather,      // term t is term map[t] of a
  kCoordinate,  // the same, where a is the point that the gradient is taken in
  kScatter,     // term s is the sum of the terms t of a with map[t] = s
  kAddAt,       // b, or else nothing, with term t of a added to its term map[t]
  kProduct,     // as kScatter with products, for a map that never falls
  kOthers,      // term t is that product without term t
  // With rows of `detail` terms, whose numbers b are known only as the run goes. They count from 1.
  kPick,       // those rows of a
  kPut,        // c, with the rows of a in those places
  kAddPicked,  // zeros, with the rows of a added in those places
  // Routines. One with an operand c does nothing in a step in which c is 0 for every run.
  kTimes,            // the matrix a times b, which has `detail` columns
  kTransposedTimes,  // aᵀ b, likewise
  kLength,           // ‖a‖₂
  kSolve,            // a⁻¹ b, for a of `detail` rows
  kEigenvalue,       // the greatest, likewise
  kEigenvector,      // of that value
  kPolar,
  kPolarSlope,  // the gradient of ⟨b, polar(a)⟩
  kCall,        // the routine numbered `detail` of whoever runs the graph
  kSecond,      // the number that the kCall a gives beside its terms
  // Effects.
  kKeep,           // writes a to the kSlot whose Id is `detail`
  kRequireZero,    // ends the tape's turns if a has a bit set
  kRequireFinite,  // ends them unless a is finite in each run for which b is 1
  kLoop,
  kRepeat,  // goes back to the kLoop whose Id is `detail`, if a is not 0 for some run
  // Nothing to compute.
  kWithSlope,  // b, as a function of a whose slope is c
  kSlot,       // storage that lasts from turn to turn, numbered `detail`
  kConstant,
  kParameter,
};

inline bool isArithmetic(Op op) { return op <= Op::kCopy; }
inline bool isTermByTerm(Op op) { return op <= Op::kParity; }
inline bool isGather(Op op) { return op == Op::kGather || op == Op::kCoordinate; }
inline bool isRoutine(Op op) { return op >= Op::kTimes && op <= Op::kCall; }
inline bool isRequirement(Op op) { return op == Op::kRequireZero || op == Op::kRequireFinite; }
inline bool isEffect(Op op) { return op >= Op::kKeep && op <= Op::kRepeat; }

}  // namespace hdlab::formula
