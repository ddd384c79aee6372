#include "math/random.hpp"

#include <utility>

#include "math/recent.hpp"

namespace hdlab {
namespace {

using Words = std::uint32_t __attribute__((vector_size(16)));
using Floats = float __attribute__((vector_size(16)));
using FourDoubles = double __attribute__((vector_size(32)));
using WideWords = std::uint32_t __attribute__((vector_size(64)));
using WideInts = std::int32_t __attribute__((vector_size(64)));
using WideFloats = float __attribute__((vector_size(64)));
constexpr int kWideWords = 16;
// 32 MB beyond those that a block is still reading, of which one block takes a quarter at most.
constexpr double kMostDrawsKept = 1 << 23;

std::uint64_t splitMix64(std::uint64_t& state) {
  std::uint64_t z = state += 0x9e3779b97f4a7c15;
  z = (z ^ (z >> 30)) * 0xbf58476d1ce4e5b9;
  z = (z ^ (z >> 27)) * 0x94d049bb133111eb;
  return z ^ (z >> 31);
}

HDLAB_INLINE Words rotateLeft(Words v, int by) { return (v << by) | (v >> (32 - by)); }

HDLAB_INLINE WideFloats toFloats(WideInts v) { return __builtin_convertvector(v, WideFloats); }

// Box–Muller's radius over √2: √(-log u), with u = (2³¹ - the word's low 31 bits)/2³¹ in (0, 1].
HDLAB_INLINE WideFloats radius(WideWords word) {
  constexpr std::int32_t kRootHalf = 0x3f3504f3;
  constexpr std::uint32_t kFloatSign = 0x80000000;
  // Converted as a negative number, since x86 has no single instruction for unsigned ones.
  const WideFloats negated = toFloats(bitCast<WideInts>(word | constant<kFloatSign>));
  const auto shifted = bitCast<WideInts>(bitCast<WideWords>(negated) - constant<kFloatSign + kRootHalf>);
  const WideFloats octaves = toFloats(constant<31> - (shifted >> 23));
  const auto m = bitCast<WideFloats>((shifted & constant<0x007fffff>)+constant<kRootHalf>);
  const auto one = splat<WideFloats>(constant<1.0F>);
  const WideFloats s = inStep((one - m) / (one + m));
  const WideFloats series = polynomial<2.0F, 0.66666685F, 0.39988778F, 0.29580053F>(s * s);
  return squareRoot(octaves * constant<0.69314718F> + s * series);
}

// Turns pairs of words into pairs of normal draws, in place. Single precision doubles the draws in a
// register, and no draw is ever rejected, so there is no branch.
void boxMuller(std::uint32_t* first, std::uint32_t* second, int count) {
  for (int at = 0; at < count; at += kWideWords) store(first + at, radius(load<WideWords>(first + at)));
  for (int at = 0; at < count; at += kWideWords) {
    const auto word = load<WideWords>(second + at);
    // θ = tπ/4 with t in [-1, 1]; cos θ ± sin θ covers a quadrant, and the two low bits pick which.
    const WideFloats t = toFloats(bitCast<WideInts>(word)) * constant<0x1p-31F>;
    const WideFloats z = t * t;
    const WideFloats sine = t * polynomial<0.78539816F, -0.080745435F, 0.0024900068F, -3.5954291e-05F>(z);
    const WideFloats cosine = polynomial<1.0F, -0.30842425F, 0.015849911F, -0.00031887747F>(z);
    const auto length = load<WideFloats>(first + at);
    store(first + at, bitCast<WideWords>(length * (cosine + sine)) ^ (word << 31));
    store(second + at, bitCast<WideWords>(length * (cosine - sine)) ^ ((word >> 1) << 31));
  }
}

HDLAB_INLINE Pack twoAsDoubles(const std::uint32_t* floats) {
  const auto four =
      __builtin_convertvector(bitCast<Floats>(PackBits{load<std::uint64_t>(floats), 0}), FourDoubles);
  return __builtin_shufflevector(four, four, 0, 1);
}

// Writes (a[j], b[j]) as doubles at out + j * stride. `count` is a multiple of four.
HDLAB_INLINE void interleave(const std::uint32_t* a, const std::uint32_t* b, int count, double* out,
                             int stride) {
  for (const std::uint32_t* end = a + count; a < end; a += 4, b += 4) {
#pragma GCC unroll 2
    for (int at = 0; at < 4; at += 2, out += 2 * stride) {
      const Pack left = twoAsDoubles(a + at);
      const Pack right = twoAsDoubles(b + at);
      store<Pack>(out, __builtin_shufflevector(left, right, 0, 2));
      store<Pack>(out + stride, __builtin_shufflevector(left, right, 1, 3));
    }
  }
}

}  // namespace

WordStream::WordStream(RunIdentity run, Purpose purpose) {
  std::uint64_t key = std::uint64_t{run.seed} << 32 | run.replicate << 8 | static_cast<unsigned>(purpose);
  std::uint64_t mixer = splitMix64(key);
  for (std::size_t at = 0; at < state_.size(); at += 2) {
    const std::uint64_t bits = splitMix64(mixer);
    state_[at] = static_cast<std::uint32_t>(bits);
    state_[at + 1] = static_cast<std::uint32_t>(bits >> 32);
  }
}

void WordStream::fill(std::uint32_t* first, std::uint32_t* second, int count) {
  auto s = load<std::array<Words, 4>>(state_.data());
  const auto next = [&s] {
    const Words result = rotateLeft(s[0] + s[3], 7) + s[0];
    const Words shifted = s[1] << 9;
    s[2] ^= s[0];
    s[3] ^= s[1];
    s[1] ^= s[2];
    s[0] ^= s[3];
    s[2] ^= shifted;
    s[3] = rotateLeft(s[3], 11);
    return result;
  };
  for (int at = 0; at < count; at += 4) {
    store(first + at, next());
    store(second + at, next());
  }
  store(state_.data(), s);
}

NormalStreams::NormalStreams(std::span<const RunIdentity> runs, Purpose purpose, int drawsPerCall,
                             int callsKept)
    : callSize_(static_cast<int>(runs.size()) * drawsPerCall),
      pairsPerLane_(std::max(kWideWords, 256 / static_cast<int>(runs.size()))),
      pairs_(2 * runs.size() * pairsPerLane_),
      buffer_(callSize_ + static_cast<int>(pairs_.size()) + 1) {
  streams_.reserve(runs.size());
  for (const RunIdentity run : runs) streams_.emplace_back(run, purpose);
  if (callsKept == 0) return;
  static Recent<Kept> recent;
  const std::string key =
      std::string(reinterpret_cast<const char*>(runs.data()), runs.size_bytes()) + static_cast<char>(purpose);
  kept_ = recent.find(key);
  const int size = static_cast<int>(
      std::min(1.0 * callSize_ * callsKept + static_cast<double>(buffer_.size()), kMostDrawsKept / 4));
  if (kept_ && kept_->draws.size() >= size) return;
  recent.trim(kMostDrawsKept - size);
  kept_ = std::make_shared<Kept>(streams_, Eigen::ArrayX<std::uint32_t>(size));
  recent.add(key, kept_, size);
}

void NormalStreams::refill() {
  std::copy(buffer_.data() + used_, buffer_.data() + filled_, buffer_.data());
  filled_ -= used_;
  used_ = 0;
  while (filled_ < callSize_) appendPairs();
}

const std::uint32_t* NormalStreams::nextPairs() {
  const int size = static_cast<int>(pairs_.size());
  if (kept_ && keptRead_ + size > kept_->draws.size()) streams_ = std::exchange(kept_, nullptr)->streams;
  std::uint32_t* first = pairs_.data();
  if (kept_) {
    first = &kept_->draws[keptRead_];
    keptRead_ += size;
    if (keptRead_ <= kept_->filled) return first;
    kept_->filled = keptRead_;
  }
  std::uint32_t* second = first + size / 2;
  for (int at = 0; WordStream& stream : kept_ ? kept_->streams : streams_) {
    stream.fill(first + at, second + at, pairsPerLane_);
    at += pairsPerLane_;
  }
  boxMuller(first, second, size / 2);
  return first;
}

void NormalStreams::appendPairs() {
  const int width = static_cast<int>(streams_.size());
  const int pairs = pairsPerLane_;
  const std::uint32_t* first = nextPairs();
  const std::uint32_t* second = first + width * pairs;
  double* out = buffer_.data() + filled_;
  if (width == 1) interleave(first, second, pairs, out, 2);
  for (int lane = 0; lane + 1 < width; lane += 2) {
    const int at = lane * pairs;
    interleave(first + at, first + at + pairs, pairs, out + lane, 2 * width);
    interleave(second + at, second + at + pairs, pairs, out + lane + width, 2 * width);
  }
  filled_ += 2 * width * pairs;
}

}  // namespace hdlab
