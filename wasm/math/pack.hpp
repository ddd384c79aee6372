// SIMD values for the few kernels that work on bits: roots, logarithms and random draws.
// A kernel is a template over its vector type. Every operation is elementwise and exactly specified by
// IEEE 754, so an element's result is the same in a Pack and in a WidePack.
#pragma once

#include <array>
#include <cstdint>
#include <cstring>
#include <limits>

namespace hdlab {

using Pack = double __attribute__((vector_size(16)));
// Four packs at once hide the latency of a long polynomial.
using WidePack = double __attribute__((vector_size(64)));
using PackBits = std::uint64_t __attribute__((vector_size(16)));
using WidePackBits = std::uint64_t __attribute__((vector_size(64)));

inline constexpr int kWidePackSize = 8;
inline constexpr double kInfinity = std::numeric_limits<double>::infinity();
inline constexpr double kNaN = std::numeric_limits<double>::quiet_NaN();
inline constexpr double kLeastNormal = std::numeric_limits<double>::min();
inline constexpr std::uint64_t kSignBit = 1ULL << 63;

#define HDLAB_INLINE [[gnu::always_inline]] inline

template <class To, class From>
HDLAB_INLINE To bitCast(From value) {
  return __builtin_bit_cast(To, value);
}

HDLAB_INLINE PackBits bitsOf(Pack v) { return bitCast<PackBits>(v); }
HDLAB_INLINE WidePackBits bitsOf(WidePack v) { return bitCast<WidePackBits>(v); }
HDLAB_INLINE Pack fromBits(PackBits v) { return bitCast<Pack>(v); }
HDLAB_INLINE WidePack fromBits(WidePackBits v) { return bitCast<WidePack>(v); }

template <class V, class T>
HDLAB_INLINE V load(const T* from) {
  V v;
  std::memcpy(&v, from, sizeof v);
  return v;
}

template <class V, class T>
HDLAB_INLINE void store(T* to, V v) {
  std::memcpy(to, &v, sizeof v);
}

template <class V, class T>
HDLAB_INLINE V splat(T value) {
  return value - V{};
}

#ifdef __wasm__
// V8 builds a literal vector with three or four instructions each time that it is used. A `constant` is
// loaded with one, which serves a whole wide pack.
template <auto value>
struct Constant {
  using Vector [[gnu::vector_size(16)]] = decltype(value);
  static inline volatile Vector stored = value - Vector{};

  template <class V>
  HDLAB_INLINE static V as() {
    const Vector one = stored;
    std::array<Vector, sizeof(V) / sizeof one> all;
#pragma GCC unroll 4
    for (Vector& each : all) each = one;
    return bitCast<V>(all);
  }

#define HDLAB_WITH_VECTOR(op)                        \
  template <class V>                                 \
  HDLAB_INLINE friend V operator op(V v, Constant) { \
    return v op as<V>();                             \
  }                                                  \
  template <class V>                                 \
  HDLAB_INLINE friend V operator op(Constant, V v) { \
    return as<V>() op v;                             \
  }
  HDLAB_WITH_VECTOR(+)
  HDLAB_WITH_VECTOR(-)
  HDLAB_WITH_VECTOR(*)
  HDLAB_WITH_VECTOR(&)
  HDLAB_WITH_VECTOR(|)
#undef HDLAB_WITH_VECTOR
};

template <auto value>
inline constexpr Constant<value> constant;
#else
template <auto value>
inline constexpr auto constant = value;
#endif

template <class V>
HDLAB_INLINE auto packsOf(V v) {
  return bitCast<std::array<PackBits, sizeof v / (2 * sizeof(double))>>(v);
}

// Has all of a wide pack computed up to here before any of it goes on. Recent versions of V8 would otherwise
// finish one pack's chain of operations before it starts the next, and the processor cannot look that far
// ahead.
template <class V>
HDLAB_INLINE V inStep(V v) {
#ifdef __wasm__
  [[maybe_unused]] static volatile PackBits sink;
  if constexpr (sizeof v > sizeof(Pack)) {
#pragma GCC unroll 4
    for (const PackBits pack : packsOf(v)) sink = pack;
  }
#endif
  return v;
}

template <class Mask>
HDLAB_INLINE bool anyOf(Mask mask) {
  PackBits any{};
#pragma GCC unroll 4
  for (const PackBits pack : packsOf(mask)) any |= pack;
#ifdef __wasm_simd128__
  return __builtin_wasm_any_true_v128(bitCast<signed char __attribute__((vector_size(16)))>(any)) != 0;
#else
  return (any[0] | any[1]) != 0;
#endif
}

template <class V>
HDLAB_INLINE V magnitude(V v) {
  return fromBits(bitsOf(v) & ~kSignBit);
}

template <class V>
HDLAB_INLINE V squareRoot(V v) {
#if __has_builtin(__builtin_elementwise_sqrt)
  return __builtin_elementwise_sqrt(v);
#else
  for (unsigned i = 0; i < sizeof v / sizeof v[0]; ++i) v[i] = __builtin_sqrt(v[i]);
  return v;
#endif
}

// NaN passes through these three.
template <class V>
HDLAB_INLINE V atLeast(V v, auto low) {
  const auto limit = splat<V>(low);
  return v < limit ? limit : v;
}

template <class V>
HDLAB_INLINE V atMost(V v, auto high) {
  const auto limit = splat<V>(high);
  return limit < v ? limit : v;
}

template <class V>
HDLAB_INLINE V flushSubnormal(V v) {
  return magnitude(v) < splat<V>(constant<kLeastNormal>) ? V{} : v;
}

// c0 + x (c1 + x (c2 + …))
template <auto c0, auto c1, auto... rest, class V>
HDLAB_INLINE V polynomial(V x) {
  if constexpr (sizeof...(rest) == 0) {
    return constant<c0> + x * constant<c1>;
  } else {
    const V inner = polynomial<c1, rest...>(x);
    const V result = constant<c0> + x * inner;
    return sizeof...(rest) % 3 == 2 ? inStep(result) : result;
  }
}

}  // namespace hdlab
