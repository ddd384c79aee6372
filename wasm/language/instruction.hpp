// One instruction runs over all terms and lanes of a node, laid out as in a block: term t of lane l is at
// t * width + l. Storage is padded to whole packs, or wide packs if it fills one.
// A lone number is stored twice.
#pragma once

#include <array>
#include <functional>

#include "language/graph.hpp"
#include "math/function.hpp"
#include "math/power.hpp"

namespace hdlab::formula {

// The size of the storage for a node's numbers.
inline int paddedSize(Shape shape) {
  const int unit = shape.size() < kWidePackSize ? 2 : kWidePackSize;
  return (shape.size() + unit - 1) / unit * unit;
}

struct Operand {
  const double* data = nullptr;
  int mask = -1;  // for an operand with one term, it wraps around the lanes

  double operator[](int at) const { return data[at & mask]; }
  Pack pack(int at) const { return load<Pack>(data + (at & mask)); }
};

struct Instruction;
using Kernel = void (*)(const Instruction&);

// An operation with storage or state of its own.
class Routine {
 public:
  virtual ~Routine() = default;
  virtual void run(const Instruction& instruction) = 0;
  // For one that counts its turns, such as a stream of draws: passes over so many.
  virtual void skip(int /*turns*/) {}

  // For one whose result lies ready in its own storage, with a number to spare after it: `lend` runs it, and
  // gives that.
  virtual bool lends() const { return false; }
  virtual const double* lend() { return nullptr; }

  // Where a kSecond reads from. It is empty if none does.
  Lanes second;
};

struct Instruction {
  Kernel kernel = nullptr;
  std::array<Operand, 3> in = {};  // an absent b or c of a term-by-term operation repeats a
  double* out = nullptr;
  int size = 0;

  Shape shape = {};  // the width, and the terms of the map, of the sum or else of the node
  std::array<int, 2> operandTerms = {};
  int detail = 0;
  bool isShared = false;  // `in[0]` is a constant's table, with one number for all lanes
  const int* map = nullptr;
  bool isRun = false;     // the map is consecutive
  Block* from = nullptr;  // for kernels that take whole blocks: that of `in[0]`, or room for a copy
  Block* to = nullptr;
  double* twin = nullptr;  // where a sine leaves the cosine, and the other way round
  Power* power = nullptr;
  Routine* routine = nullptr;
  int* flag = nullptr;            // what an unmet requirement or a repeat sets
  const double** lent = nullptr;  // where a kernel looks for the numbers, if no instruction reads them
  Id node = kAbsent;
};

// A pack at a time. `count` is rounded up to an even number.
void copyPacks(const double* from, double* to, int count);
// Exactly `count`.
void copyNumbers(const double* from, double* to, int count);

Kernel kernelOf(Op op);
// For kPower and kSignedPower with an exponent that is fixed for each lane.
Kernel fixedPowerKernelOf(Op op);

// The routine of any such operation but kCall.
std::unique_ptr<Routine> routineOf(const Instruction& instruction, Op op);

// One that does each run's work by itself: the terms of the result from those of a and b.
using RunWork = std::function<Point(int lane, const Point& a, const Point& b)>;
std::unique_ptr<Routine> routineForEachRun(RunWork work);

// The gradient at a, with the value as its second. `function` must outlive it.
std::unique_ptr<Routine> routineCalling(Function& function);

}  // namespace hdlab::formula
