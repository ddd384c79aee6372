// The random streams. Saved links depend on every bit here; docs/reference/numerics.md specifies them.
#pragma once

#include <array>
#include <cstdint>
#include <span>
#include <vector>

#include "math/block.hpp"

namespace hdlab {

enum class Purpose : std::uint8_t {
  kStart = 0,
  kStartMomentum = 1,
  kGradient = 2,
  kKineticGradient = 3,
  kConstant = 4,  // of a problem, where the place in its text stands for the replicate
  kWeights = 5,
  kHoldout = 6,
  kData = 7,
  kFirstOfRule = 8  // and on, one for each place in its text
};

struct RunIdentity {
  std::uint32_t seed;
  std::uint32_t replicate;
};

// Four xoshiro128++ generators side by side in SIMD registers.
class WordStream {
 public:
  WordStream(RunIdentity run, Purpose purpose);

  // Each generator gives a word to `first`, then one to `second`. `count` is a multiple of four.
  void fill(std::uint32_t* first, std::uint32_t* second, int count);

 private:
  std::array<std::uint32_t, 16> state_{};
};

// Standard normal draws for a block. Each lane reads its own stream in order, however it is cut up.
class NormalStreams {
 public:
  NormalStreams(std::span<const RunIdentity> runs, Purpose purpose, int drawsPerCall);

  // The next `drawsPerCall` draws of every lane, laid out as a block.
  Eigen::Map<const Block> next() {
    if (filled_ - used_ < callSize_) refill();
    used_ += callSize_;
    return {buffer_.data() + (used_ - callSize_), callSize_};
  }

 private:
  void refill();
  void appendPairs();

  std::vector<WordStream> streams_;
  int callSize_;
  int pairsPerLane_;
  int used_ = 0;
  int filled_ = 0;
  std::vector<std::uint32_t> first_;
  std::vector<std::uint32_t> second_;
  Block buffer_;
};

}  // namespace hdlab
