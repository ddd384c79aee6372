// One instruction runs over all terms and lanes of a node, laid out as in a block: term t of lane l is at
// t * width + l. Storage is padded to whole packs, or wide packs if it fills one.
// A lone number is stored twice.
#pragma once

#include <array>
#include <span>

#include "language/graph.hpp"
#include "math/power.hpp"

namespace hdlab::formula {

struct Operand {
  const double* data = nullptr;
  int mask = -1;  // for an operand with one term, it wraps around the lanes

  double operator[](int at) const { return data[at & mask]; }
  template <class V = Pack>
  V pack(int at, int ahead = 0) const {
    return load<V>(data + (at & mask) + ahead);
  }
  bool fillsWidePacks() const { return (mask & (kWidePackSize - 1)) == kWidePackSize - 1; }
};

struct Instruction;
using Kernel = void (*)(const Instruction&);

// Up to three of + - × make one instruction, outer(left(a, b), right(c, d)), which saves passes over memory.
// An inner operation that is absent gives its first operand.
inline constexpr int kNotFused = 3;
constexpr int fusedCode(int outer, int left, int right) { return outer * 16 + left * 4 + right; }
inline constexpr int kFusedCodes = 48;

struct Instruction {
  int code = kFusedCodes;  // a fused code, or else `kernel` runs
  std::array<Operand, 4> in = {};
  double* out = nullptr;
  int size = 0;
  Kernel kernel = nullptr;

  Shape shape = {};  // across terms: the width, and the terms of the map or the sum
  const int* map = nullptr;
  Block* from = nullptr;  // `in[0]` and `out`, for kernels that take whole blocks
  Block* to = nullptr;
  double* twin = nullptr;  // where a sine leaves the cosine, and the other way round
  Power* power = nullptr;
  Id node = kAbsent;
};

// Runs a fused code a wide pack at a time. Its storage and operands must allow that.
Kernel wideKernelOf(int code);
Kernel kernelOf(Op op);
// For kPower and kSignedPower with an exponent that is fixed for each lane.
Kernel fixedPowerKernelOf(Op op);

}  // namespace hdlab::formula
