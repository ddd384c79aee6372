// SIMD values for the few kernels that work on bits: roots, logarithms and random draws.
// A kernel is a template over its vector type. Every operation is elementwise and exactly specified by
// IEEE 754, so an element's result is the same in a Pack and in a WidePack.
#pragma once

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

template <class Mask>
HDLAB_INLINE bool anyOf(Mask mask) {
#ifdef __wasm_simd128__
  return __builtin_wasm_any_true_v128(bitCast<signed char __attribute__((vector_size(16)))>(mask)) != 0;
#else
  return (mask[0] | mask[1]) != 0;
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
HDLAB_INLINE V atLeast(V v, double low) {
  return v < splat<V>(low) ? splat<V>(low) : v;
}

template <class V>
HDLAB_INLINE V atMost(V v, double high) {
  return splat<V>(high) < v ? splat<V>(high) : v;
}

template <class V>
HDLAB_INLINE V flushSubnormal(V v) {
  return magnitude(v) < splat<V>(kLeastNormal) ? V{} : v;
}

// c0 + x (c1 + x (c2 + …))
template <class V, class T, class... Rest>
HDLAB_INLINE V polynomial(V x, T c0, T c1, Rest... rest) {
  if constexpr (sizeof...(rest) == 0) {
    return c0 + x * c1;
  } else {
    return c0 + x * polynomial(x, c1, rest...);
  }
}

// out[i] = kernel(in[i], i), a vector at a time. `out` may be `in`.
template <class Kernel>
HDLAB_INLINE void transform(const double* in, double* out, int size, Kernel kernel) {
  int at = 0;
  for (; at + kWidePackSize <= size; at += kWidePackSize)
    store(out + at, kernel(load<WidePack>(in + at), at));
  for (; at < size; at += 2) {
    const bool whole = at + 1 < size;
    const Pack result = kernel(whole ? load<Pack>(in + at) : splat<Pack>(in[at]), at);
    if (whole) {
      store(out + at, result);
    } else {
      out[at] = result[0];
    }
  }
}

}  // namespace hdlab
