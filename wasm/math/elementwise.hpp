// The two loops over a block that steps are made of. Eigen takes one pass for each statement and one pack for
// each turn of its loop; these do several statements in a pass, and four packs in a turn.
#pragma once

#include "math/block.hpp"

namespace hdlab {

// The operands of `forEach`. A const Block stands for Read, and `shape.spread(lanes)` for PerLane.
struct Read {
  const double* data;
};
struct Written {
  double* data;
};
struct Updated {
  double* data;
};
struct PerLane {
  const double* data;
};

inline Read read(const Block& block, int from) { return {block.data() + from}; }
inline Written written(Block& block, int from = 0) { return {block.data() + from}; }
inline Updated updated(Block& block, int from = 0) { return {block.data() + from}; }

namespace detail {

// The lanes of a block that is narrower than a wide pack, which stay in registers.
struct FewLanes {
  Pack even, odd;
};

template <class Operand>
HDLAB_INLINE auto operandOf(const Operand& operand) {
  if constexpr (requires { operand.functor(); }) {
    return PerLane{operand.functor().values};
  } else if constexpr (requires { operand.size(); }) {
    return Read{operand.data()};
  } else {
    return operand;
  }
}

template <class Operand>
HDLAB_INLINE auto held(Operand operand, int lastLane) {
  if constexpr (std::is_same_v<Operand, PerLane>) {
    return FewLanes{load<Pack>(operand.data), load<Pack>(operand.data + (2 & lastLane))};
  } else {
    return operand;
  }
}

template <class Operand>
HDLAB_INLINE Operand movedTo(Operand operand, int at, int lastLane) {
  if constexpr (!std::is_same_v<Operand, FewLanes>)
    operand.data += std::is_same_v<Operand, PerLane> ? at & lastLane : at;
  return operand;
}

// One pack of an operand, or with `whole` false the last number of an odd size.
template <class Operand>
struct Cell {
  HDLAB_INLINE Cell(Operand operand, int offset, bool whole) : operand(operand), offset(offset) {
    if constexpr (std::is_same_v<Operand, FewLanes>) {
      value = offset % 4 == 0 ? operand.even : operand.odd;
    } else if constexpr (!std::is_same_v<Operand, Written>) {
      value = whole ? load<Pack>(operand.data + offset) : splat<Pack>(operand.data[offset]);
    }
  }

  HDLAB_INLINE void writeBack(bool whole) const {
    if constexpr (std::is_same_v<Operand, Written> || std::is_same_v<Operand, Updated>)
      whole ? store(operand.data + offset, value) : store(operand.data + offset, value[0]);
  }

  Operand operand;
  int offset;
  Pack value{};
};

template <class Rule, class... Cells>
HDLAB_INLINE void applyTo(Rule& rule, bool whole, Cells... cells) {
  rule(cells.value...);
  (cells.writeBack(whole), ...);
}

template <class Rule, class... Operands>
HDLAB_INLINE void applyToFourPacks(Rule& rule, Operands... operands) {
#pragma GCC unroll 4
  for (int offset = 0; offset < kWidePackSize; offset += 2)
    applyTo(rule, true, Cell(operands, offset, true)...);
}

template <class Rule, class... Operands>
HDLAB_INLINE void applyWide(int size, int lastLane, Rule& rule, Operands... operands) {
  for (int at = 0; at < size; at += kWidePackSize) applyToFourPacks(rule, movedTo(operands, at, lastLane)...);
}

template <class Rule, class... Operands>
HDLAB_INLINE void apply(Shape shape, Rule& rule, Operands... operands) {
  const int size = shape.size();
  const int lastLane = shape.width - 1;
  // A lone run in the plane has no time to spare for loops.
  if (size == 2) return applyTo(rule, true, Cell(operands, 0, true)...);
  int at = 0;
  if (size >= kWidePackSize) {
    at = size & -kWidePackSize;
    if ((std::is_same_v<Operands, PerLane> || ...) && shape.width < kWidePackSize) {
      applyWide(at, lastLane, rule, held(operands, lastLane)...);
    } else {
      applyWide(at, lastLane, rule, operands...);
    }
  }
  for (; at + 1 < size; at += 2) applyTo(rule, true, Cell(movedTo(operands, at, lastLane), 0, true)...);
  if (at < size) applyTo(rule, false, Cell(movedTo(operands, at, lastLane), 0, false)...);
}

}  // namespace detail

// Calls a short `rule` with each Pack of the operands in turn. It takes by reference those that it writes:
//   forEach(shape, [](Pack& x, Pack g, Pack eps) { x -= eps * g; }, updated(x), g, shape.spread(epsilon));
template <class Rule, class... Operands>
HDLAB_INLINE void forEach(Shape shape, Rule rule, const Operands&... operands) {
  detail::apply(shape, rule, detail::operandOf(operands)...);
}

// The shape of a block's Lanes, for a rule on them alone.
inline Shape lanesOf(Shape shape) { return {shape.storedLanes(), 1}; }

// out[i] = kernel(in[i], i) for a long kernel, which works on four packs at once. `out` may be `in`.
template <class Kernel>
HDLAB_INLINE void transform(const double* in, double* out, int size, Kernel kernel) {
  int at = 0;
  for (; at + kWidePackSize <= size; at += kWidePackSize)
    store(out + at, kernel(load<WidePack>(in + at), at));
  for (; at < size; at += 2) {
    const bool whole = at + 1 < size;
    const Pack result = kernel(whole ? load<Pack>(in + at) : splat<Pack>(in[at]), at);
    whole ? store(out + at, result) : store(out + at, result[0]);
  }
}

template <class Kernel>
HDLAB_INLINE void transform(const Eigen::ArrayXd& in, Eigen::ArrayXd& out, Kernel kernel) {
  transform(in.data(), out.data(), static_cast<int>(in.size()), kernel);
}

}  // namespace hdlab
