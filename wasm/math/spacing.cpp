#include "math/spacing.hpp"

#include <cmath>

#include "math/elementary.hpp"

namespace hdlab {
namespace {

// Powers of ten are exact up to 1e22, so one division gives the nearest double to the decimal.
double nearShortDecimal(double value, double rounding) {
  double scale = 1;
  for (int places = 0; places <= 22 && std::abs(value) * scale < 1e9; ++places) {
    const double decimal = std::round(value * scale) / scale;
    if (std::abs(decimal - value) <= rounding) return decimal + 0.0;
    scale *= 10;
  }
  return value;
}

}  // namespace

std::vector<double> evenlySpaced(double from, double to, int count, bool logarithmic) {
  const Pack ends = logarithmic ? logarithm(Pack{from, to}) : Pack{from, to};
  const double rounding = 4e-16 * (std::abs(ends[0]) + std::abs(ends[1]));
  std::vector<double> values{from};
  for (int i = 1; i + 1 < count; ++i) {
    const double share = static_cast<double>(i) / (count - 1);
    const double between = ends[0] * (1 - share) + ends[1] * share;
    const double value = logarithmic ? exponential(splat<Pack>(between))[0] : between;
    values.push_back(nearShortDecimal(value, logarithmic ? (rounding + 4e-16) * value : rounding));
  }
  values.push_back(to);
  return values;
}

}  // namespace hdlab
