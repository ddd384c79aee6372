#pragma once

#include <random>
#include <set>

#include "analysis/tune/dial.hpp"
#include "analysis/tune/trials.hpp"

namespace hdlab {

// A dial with the range that is being searched.
struct SearchedRange {
  Dial dial;
  Interval first;
  Interval now;
  int widenings = 0;
};

struct Candidate {
  Values values;
  Score score;
  Rank rank;
};

// Decides which values to try, in rounds; it runs nothing itself. The first round holds the given values and
// fills the ranges evenly. The later ones look ever closer around the best few.
class Search {
 public:
  static constexpr int kMostWidenings = 2;

  // `budget` counts candidates.
  Search(const std::vector<Dial>& dials, Values given, int budget);

  // The next round, once all of the last has been recorded; empty when the budget is spent.
  // A candidate has descended if its late gap is below `startGap`.
  std::vector<Values> propose(double startGap);
  void record(Candidate candidate);

  const std::vector<SearchedRange>& ranges() const { return ranges_; }
  const std::vector<Candidate>& candidates() const { return candidates_; }
  // Of equals, the first tried.
  std::size_t best() const { return best_; }
  // -1 or 1 if the best value is at the low or the high end of a range, with valid values past it; else 0.
  int edgeOf(std::size_t dial) const;

 private:
  enum class Stage : std::uint8_t { kFirst, kFilled, kDescended, kRefining };
  using Place = std::vector<double>;

  int left() const { return budget_ - static_cast<int>(candidates_.size() + round_.size()); }
  double uniform() { return static_cast<double>(bits_()) * 0x1p-32; }
  Place placeOf(std::size_t candidate) const;
  bool add(const Place& place, bool evenIfTried);

  void fill(int count, const std::vector<SearchedRange>& ranges);
  void descendLadder();
  void moveToLadder(double startGap);
  void widen(int count);
  void refine(int count);
  std::vector<Place> leadersOf(const std::vector<std::size_t>& order, double reach) const;

  std::vector<SearchedRange> ranges_;
  Values given_;
  int budget_;
  Stage stage_ = Stage::kFirst;
  std::vector<Values> round_;
  std::set<Values> tried_;
  std::vector<Candidate> candidates_;
  std::size_t best_ = 0;
  int filled_ = 0;
  // The standard fixes this generator's numbers, and they are meant to be the same every time.
  std::mt19937 bits_;
};

}  // namespace hdlab
