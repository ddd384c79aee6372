// The random streams. Saved links depend on every bit here; docs/reference/numerics.md specifies them.
#pragma once

#include <array>
#include <cstdint>
#include <memory>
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
  // The draws of the first `callsKept` calls are kept for a while, and other streams of the same runs read
  // them.
  NormalStreams(std::span<const RunIdentity> runs, Purpose purpose, int drawsPerCall, int callsKept = 0);

  // The next `drawsPerCall` draws of every lane, laid out as a block.
  Eigen::Map<const Block> next() {
    if (filled_ - used_ < callSize_) refill();
    used_ += callSize_;
    return {buffer_.data() + (used_ - callSize_), callSize_};
  }

 private:
  // Draws as floats, and the streams that go on after them.
  struct Kept {
    std::vector<WordStream> streams;
    Eigen::ArrayX<std::uint32_t> draws;
    int filled = 0;
  };

  void refill();
  const std::uint32_t* nextPairs();
  void appendPairs();

  std::vector<WordStream> streams_;
  int callSize_;
  int pairsPerLane_;
  int used_ = 0;
  int filled_ = 0;
  std::vector<std::uint32_t> pairs_;  // the first of each pair, lane by lane, and then the second
  std::shared_ptr<Kept> kept_;
  int keptRead_ = 0;
  Block buffer_;
};

}  // namespace hdlab
