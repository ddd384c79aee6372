#include "math/draws.hpp"

#include "math/elementwise.hpp"

namespace hdlab {
namespace {

constexpr int kLeastWordsAtOnce = 32;

// NormalStreams takes a power of two.
DistinctRuns filledUp(DistinctRuns distinct) {
  distinct.runs.resize(std::bit_ceil(distinct.runs.size()));
  return distinct;
}

}  // namespace

// A block's runs are in the order of their replicates, so equal ones are neighbours.
DistinctRuns::DistinctRuns(std::span<const RunIdentity> all) {
  for (const RunIdentity run : all) {
    if (runs.empty() || runs.back().seed != run.seed || runs.back().replicate != run.replicate)
      runs.push_back(run);
    ofLane.push_back(static_cast<int>(runs.size()) - 1);
  }
}

NormalDraws::NormalDraws(std::span<const RunIdentity> runs, Purpose purpose, int count, int stepsKept)
    : distinct_(filledUp(DistinctRuns(runs))),
      count_(count),
      streams_(distinct_.runs, purpose, count, stepsKept) {}

void NormalDraws::next(double* out) {
  const double* draws = streams_.next().data();
  const int* ofLane = distinct_.ofLane.data();
  const int width = static_cast<int>(distinct_.ofLane.size());
  const int streams = static_cast<int>(distinct_.runs.size());
  if (areDistinct()) {
    const int size = width * count_;
    for (int at = 0; at + 1 < size; at += 2) store(out + at, load<Pack>(draws + at));
    if (size % 2 != 0) store(out + size - 1, splat<Pack>(draws[size - 1]));
    return;
  }
  if (streams == 1) {
    for (int term = 0; term < count_; ++term, out += width)
      forEach({width, 1}, [draw = splat<Pack>(draws[term])](Pack& own) { own = draw; }, Written{out});
    return;
  }
  for (int lane = 0, size = width * count_; lane < width; lane += 2) {
    const double* left = draws + ofLane[lane];
    const double* right = draws + ofLane[lane + 1];
    for (int at = lane; at < size; at += width, left += streams, right += streams)
      store(out + at, Pack{*left, *right});
  }
}

WordDraws::WordDraws(std::span<const RunIdentity> runs, Purpose purpose, int count)
    : distinct_(runs),
      count_(count),
      room_(std::max(count, kLeastWordsAtOnce) + 4),
      high_(distinct_.runs.size() * room_),
      low_(high_.size()) {
  for (const RunIdentity run : distinct_.runs) streams_.emplace_back(run, purpose);
}

void WordDraws::next() {
  if (const int left = filled_ - used_; left < count_) {
    const int added = (room_ - left) & ~3;
    for (int stream = 0; stream < streams(); ++stream) {
      std::uint32_t* high = &high_[stream * room_];
      std::uint32_t* low = &low_[stream * room_];
      for (int at = 0; at < left; ++at) {
        high[at] = high[used_ + at];
        low[at] = low[used_ + at];
      }
      streams_[stream].fill(high + left, low + left, added);
    }
    used_ = 0;
    filled_ = left + added;
  }
  used_ += count_;
}

void UniformDraws::next(double* out) {
  words_.next();
  for (int lane = 0; lane < width_; ++lane) {
    const std::uint32_t* high = words_.high(words_.streamOf(lane));
    const std::uint32_t* low = words_.low(words_.streamOf(lane));
    for (int at = 0; at < words_.count(); ++at)
      out[at * width_ + lane] = high[at] * 0x1p-32 + (low[at] >> 11) * 0x1p-53;
  }
}

RowDraws::RowDraws(std::span<const RunIdentity> runs, int size, int rows)
    : words_(runs, Purpose::kGradient, size),
      rows_(rows),
      drawn_(static_cast<std::size_t>(words_.streams()) * size) {}

void RowDraws::next() {
  words_.next();
  int* row = drawn_.data();
  for (int stream = 0; stream < words_.streams(); ++stream) {
    const std::uint32_t* high = words_.high(stream);
    const std::uint32_t* low = words_.low(stream);
    for (int at = 0, count = size(); at < count; ++at)
      *row++ = static_cast<int>((high[at] * rows_ + (low[at] * rows_ >> 32)) >> 32);
  }
}

}  // namespace hdlab
