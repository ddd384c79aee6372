#include "run/quantiles.hpp"

#include <algorithm>

#include "math/pack.hpp"

namespace hdlab {
namespace {

// A bin is a double's exponent and the first five bits of its mantissa.
constexpr int kDroppedBits = 47;

template <class Ranked>
Band bandFrom(std::size_t count, Ranked ranked) {
  const auto quantile = [&](std::size_t tenths) {
    const std::size_t position = (count - 1) * tenths;
    const double below = ranked(position / 10);
    if (position % 10 == 0 || below == kInfinity) return below;
    return below + (ranked(position / 10 + 1) - below) * (static_cast<double>(position % 10) / 10);
  };
  return {quantile(1), quantile(5), quantile(9)};
}

}  // namespace

Band bandOf(std::span<double> values) {
  if (values.empty()) return {kNaN, kNaN, kNaN};
  // Ranks are asked for in rising order, so each search leaves out what the last one put in place.
  auto unsorted = values.begin();
  return bandFrom(values.size(), [&](std::size_t rank) {
    const auto wanted = values.begin() + static_cast<std::ptrdiff_t>(rank);
    if (wanted >= unsorted) {
      std::nth_element(unsorted, wanted, values.end());
      unsorted = wanted + 1;
    }
    return *wanted;
  });
}

void LogHistogram::add(double value) {
  const std::uint64_t bin = (bitCast<std::uint64_t>(value) & ~kSignBit) >> kDroppedBits;
  std::unique_ptr<Page>& page = pages_[bin / kPageSize];
  if (!page) page = std::make_unique<Page>();
  ++(*page)[bin % kPageSize];
  ++total_;
}

double LogHistogram::ranked(std::size_t rank) const {
  std::size_t seen = 0;
  for (std::uint64_t page = 0; page < pages_.size(); ++page) {
    for (std::uint64_t slot = 0; pages_[page] && slot < kPageSize; ++slot) {
      seen += (*pages_[page])[slot];
      if (seen <= rank) continue;
      const std::uint64_t bits = (page * kPageSize + slot) << kDroppedBits;
      const auto lowerEdge = bitCast<double>(bits);
      const bool hasMiddle = lowerEdge > 0 && lowerEdge < kInfinity;
      return hasMiddle ? bitCast<double>(bits | 1ULL << (kDroppedBits - 1)) : lowerEdge;
    }
  }
  return kNaN;
}

Band LogHistogram::band() const {
  return bandFrom(total_, [this](std::size_t rank) { return ranked(rank); });
}

}  // namespace hdlab
