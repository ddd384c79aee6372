#include "run/quantiles.hpp"

#include <algorithm>
#include <cmath>

#include "math/pack.hpp"

namespace hdlab {
namespace {

// A bin is a double's sign, its exponent and the first five bits of its mantissa.
constexpr int kDroppedBits = 47;

// Flips bits so that doubles sort as their bits do, and back.
std::uint64_t sortable(std::uint64_t bits) { return (bits & kSignBit) != 0 ? ~bits : bits | kSignBit; }
std::uint64_t unsorted(std::uint64_t bits) { return (bits & kSignBit) != 0 ? bits & ~kSignBit : ~bits; }

template <class Ranked>
Band bandFrom(std::size_t count, Ranked ranked) {
  const auto quantile = [&](std::size_t tenths) {
    const std::size_t position = (count - 1) * tenths;
    const double below = ranked(position / 10);
    if (position % 10 == 0 || std::isinf(below)) return below;
    return below + (ranked(position / 10 + 1) - below) * (static_cast<double>(position % 10) / 10);
  };
  return {quantile(1), quantile(5), quantile(9)};
}

}  // namespace

Band bandOf(std::span<double> values) {
  if (values.empty()) return {kNaN, kNaN, kNaN};
  // Ranks are asked for in rising order, so each search leaves out what the last one put in place.
  auto rest = values.begin();
  return bandFrom(values.size(), [&](std::size_t rank) {
    const auto wanted = values.begin() + static_cast<std::ptrdiff_t>(rank);
    if (wanted >= rest) {
      std::nth_element(rest, wanted, values.end());
      rest = wanted + 1;
    }
    return *wanted;
  });
}

Band medianInterval(std::span<double> values) {
  const double median = bandOf(values).median;
  if (values.size() < 6) return {kNaN, median, kNaN};
  // The number of values below the true median is binomial: n/2, give or take 1.96 √n/2.
  const auto count = static_cast<double>(values.size());
  const auto outside = static_cast<std::ptrdiff_t>(std::max(0.0, (count - 1) / 2 - 0.98 * std::sqrt(count)));
  const auto low = values.begin() + outside;
  const auto high = values.end() - 1 - outside;
  std::nth_element(values.begin(), low, values.end());
  std::nth_element(low + 1, high, values.end());
  return {*low, median, *high};
}

void LogHistogram::add(double value) {
  const std::uint64_t bin = sortable(bitCast<std::uint64_t>(value)) >> kDroppedBits;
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
      const std::uint64_t bits = unsorted((page * kPageSize + slot) << kDroppedBits) >> kDroppedBits
                                                                                            << kDroppedBits;
      const auto innerEdge = bitCast<double>(bits);
      const bool hasMiddle = innerEdge != 0 && std::isfinite(innerEdge);
      return hasMiddle ? bitCast<double>(bits | 1ULL << (kDroppedBits - 1)) : innerEdge;
    }
  }
  return kNaN;
}

Band LogHistogram::band() const {
  return bandFrom(total_, [this](std::size_t rank) { return ranked(rank); });
}

}  // namespace hdlab
