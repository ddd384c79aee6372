// The little of WebAssembly's binary format that a kernel needs.
#pragma once

#include <cstdint>
#include <initializer_list>
#include <vector>

namespace hdlab::formula {

using Bytes = std::vector<std::uint8_t>;

enum class Code : std::uint8_t {
  kBlock = 0x02,
  kLoop = 0x03,
  kEnd = 0x0b,
  kBranch = 0x0c,
  kBranchIf = 0x0d,
  kCall = 0x10,
  kGet = 0x20,
  kSet = 0x21,
  kTee = 0x22,
  kLoad = 0x28,
  kConstant = 0x41,
  kEqual = 0x46,
  kLess = 0x48,
  kAdd = 0x6a,
  kAnd = 0x71,
};

// The instructions on 128 bits, which follow the byte 0xfd.
enum class Simd : std::uint8_t {
  kLoad = 0x00,
  kLoadSplat = 0x0a,
  kStore = 0x0b,
  kConstant = 0x0c,
  kShuffle = 0x0d,
  kEqual = 0x47,
  kLess = 0x49,
  kLessOrEqual = 0x4b,
  kAnd = 0x4e,
  kOr = 0x50,
  kSelect = 0x52,
  kAnyTrue = 0x53,
  kFloor = 0x75,
  kShiftWithSign = 0xcc,
  kSubtractWholes = 0xd1,
  kGreaterWholes = 0xd9,
  kAbs = 0xec,
  kSqrt = 0xef,
  kAdd = 0xf0,
  kSubtract = 0xf1,
  kMultiply = 0xf2,
  kDivide = 0xf3,
};

class Assembly;

// A pack in a local variable. Arithmetic on it writes the instructions that do it.
struct Traced {
  Assembly* code = nullptr;
  int local = 0;
};

// The body of one function (i32, i32, i32) → i32, whose arguments are the locals 0 to 2.
class Assembly {
 public:
  // A new local variable.
  int newWhole() { return addLocal(0x7f); }
  Traced newPack() { return {this, addLocal(0x7b)}; }
  int localCount() const { return static_cast<int>(locals_.size()); }

  Assembly& put(Code code);
  Assembly& put(Code code, int immediate);
  Assembly& put(Simd code);
  Assembly& get(int local) { return put(Code::kGet, local); }
  Assembly& set(int local) { return put(Code::kSet, local); }
  // Of kBlock or kLoop.
  Assembly& begin(Code code);
  // These take their address from the stack.
  Assembly& loadWhole(int offset);
  Assembly& access(Simd code, int offset);
  // Calls the function (i32) → () that has this index in the core's table.
  Assembly& call(std::uintptr_t function);

  // Takes the pack on top of the stack into a new local.
  Traced taken();
  Traced apply(Simd code, std::initializer_list<Traced> operands);
  Traced number(double value);
  // The first number of each.
  Traced firstsOf(Traced a, Traced b);

  // It imports the memory as e.m and each called function as f.<index>, and exports its own as k. It does not
  // import the table, because V8 never frees an instance that does.
  Bytes module() const;

 private:
  int addLocal(std::uint8_t type);

  Bytes code_;
  Bytes locals_;
  std::vector<std::uintptr_t> called_;
};

inline Traced operator+(Traced a, Traced b) { return a.code->apply(Simd::kAdd, {a, b}); }
inline Traced operator-(Traced a, Traced b) { return a.code->apply(Simd::kSubtract, {a, b}); }
inline Traced operator*(Traced a, Traced b) { return a.code->apply(Simd::kMultiply, {a, b}); }
inline Traced operator/(Traced a, Traced b) { return a.code->apply(Simd::kDivide, {a, b}); }
inline Traced operator<(Traced a, Traced b) { return a.code->apply(Simd::kLess, {a, b}); }
inline Traced operator<=(Traced a, Traced b) { return a.code->apply(Simd::kLessOrEqual, {a, b}); }
inline Traced operator==(Traced a, Traced b) { return a.code->apply(Simd::kEqual, {a, b}); }
inline Traced operator&(Traced a, Traced b) { return a.code->apply(Simd::kAnd, {a, b}); }
inline Traced operator|(Traced a, Traced b) { return a.code->apply(Simd::kOr, {a, b}); }
inline Traced magnitude(Traced a) { return a.code->apply(Simd::kAbs, {a}); }
inline Traced squareRoot(Traced a) { return a.code->apply(Simd::kSqrt, {a}); }
inline Traced roundedDown(Traced a) { return a.code->apply(Simd::kFloor, {a}); }
inline Traced choose(Traced test, Traced a, Traced b) { return a.code->apply(Simd::kSelect, {a, b, test}); }
inline Traced filled(Traced like, double value) { return like.code->number(value); }
inline Traced outsideWindow(Traced v, Traced offset, Traced span) {
  return v.code->apply(Simd::kGreaterWholes, {v.code->apply(Simd::kSubtractWholes, {v, offset}), span});
}
inline Traced hasSign(Traced a) {
  return a.code->get(a.local).put(Code::kConstant, 63).put(Simd::kShiftWithSign).taken();
}

}  // namespace hdlab::formula
