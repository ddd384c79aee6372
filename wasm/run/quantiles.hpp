#pragma once

#include <array>
#include <cstdint>
#include <memory>
#include <span>
#include <vector>

namespace hdlab {

struct Band {
  double low;     // 10%
  double median;  // 50%
  double high;    // 90%
};

// Exact quantiles, interpolated linearly between neighbouring values; ±∞ is allowed. Reorders `values`.
Band bandOf(std::span<double> values);

// The median between the ends of its 95% confidence interval, from ranks alone. Under six values give no
// such interval, and the ends are NaN. Reorders `values`.
Band medianInterval(std::span<double> values);

// Counts of numbers in 32 bins an octave, so a quantile is within 1.6% of the exact one.
// Counts are the same in whatever order the numbers come.
class LogHistogram {
 public:
  void add(double value);
  bool empty() const { return total_ == 0; }
  Band band() const;

 private:
  static constexpr int kPageSize = 256;
  using Page = std::array<std::uint32_t, kPageSize>;

  double ranked(std::size_t rank) const;

  std::array<std::unique_ptr<Page>, 512> pages_;
  std::size_t total_ = 0;
};

}  // namespace hdlab
