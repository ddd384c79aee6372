// What a block of runs draws in each step. Runs with one seed and one replicate, such as the cells of a
// sweep, meet the same draws, which are made once.
#pragma once

#include "math/random.hpp"

namespace hdlab {

// The different runs of a block, and which of them each lane is.
struct DistinctRuns {
  explicit DistinctRuns(std::span<const RunIdentity> all);

  std::vector<RunIdentity> runs;
  std::vector<int> ofLane;
};

// `count` standard normal draws for each lane.
class NormalDraws {
 public:
  // Those of the first `stepsKept` steps are kept for other methods.
  NormalDraws(std::span<const RunIdentity> runs, Purpose purpose, int count, int stepsKept = 0);

  // Writes the next ones, as a block.
  void next(double* out);
  // If no lanes share their draws, the next ones can be read where they lie.
  bool areDistinct() const { return distinct_.ofLane.back() + 1 == std::ssize(distinct_.ofLane); }
  const double* ready() { return streams_.next().data(); }

 private:
  DistinctRuns distinct_;
  int count_;
  NormalStreams streams_;
};

// `count` 64-bit words for each lane, each made of a pair from its stream.
class WordDraws {
 public:
  WordDraws(std::span<const RunIdentity> runs, Purpose purpose, int count);

  void next();
  // Word j of a stream is high[j] · 2³² + low[j].
  const std::uint32_t* high(int stream) const { return &high_[stream * room_ + used_ - count_]; }
  const std::uint32_t* low(int stream) const { return &low_[stream * room_ + used_ - count_]; }
  int streamOf(int lane) const { return distinct_.ofLane[lane]; }
  int streams() const { return static_cast<int>(streams_.size()); }
  int count() const { return count_; }

 private:
  DistinctRuns distinct_;
  std::vector<WordStream> streams_;
  int count_;
  int room_;
  int used_ = 0;
  int filled_ = 0;
  std::vector<std::uint32_t> high_, low_;
};

// `count` draws from [0, 1) for each lane: the top 53 bits of each word.
class UniformDraws {
 public:
  UniformDraws(std::span<const RunIdentity> runs, Purpose purpose, int count)
      : words_(runs, purpose, count), width_(static_cast<int>(runs.size())) {}

  // Writes the next ones, as a block.
  void next(double* out);

 private:
  WordDraws words_;
  int width_;
};

// A minibatch for each lane: `size` of `rows` rows, with replacement. A word w of the run's gradient stream
// gives row ⌊w · rows / 2⁶⁴⌋.
class RowDraws {
 public:
  RowDraws(std::span<const RunIdentity> runs, int size, int rows);

  // Draws the next step's rows. All evaluations until the next call meet these.
  void next();
  const int* of(int lane) const { return &drawn_[words_.streamOf(lane) * size()]; }
  int size() const { return words_.count(); }

 private:
  WordDraws words_;
  std::uint64_t rows_;
  std::vector<int> drawn_;
};

}  // namespace hdlab
