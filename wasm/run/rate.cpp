#include "run/rate.hpp"

#include <algorithm>
#include <cmath>
#include <vector>

#include "math/elementary.hpp"

namespace hdlab {
namespace {

constexpr int kWindows = 16;
constexpr std::size_t kFewestPoints = 4;

double logOf(double x) { return logarithm(splat<Pack>(x))[0]; }

struct Fit {
  double slope;
  double explained;  // sums of squares
  double unexplained;
};

Fit leastSquares(const std::vector<double>& x, const std::vector<double>& y) {
  const auto n = static_cast<double>(x.size());
  double meanX = 0, meanY = 0, xx = 0, xy = 0, yy = 0;
  for (std::size_t i = 0; i < x.size(); ++i) {
    meanX += x[i] / n;
    meanY += y[i] / n;
  }
  for (std::size_t i = 0; i < x.size(); ++i) {
    xx += (x[i] - meanX) * (x[i] - meanX);
    xy += (x[i] - meanX) * (y[i] - meanY);
    yy += (y[i] - meanY) * (y[i] - meanY);
  }
  return {xy / xx, xy * xy / xx, std::max(0.0, yy - xy * xy / xx)};
}

// Three times in a row the curve steepens by a third, and then it gains over three digits a step.
bool isSuperlinear(const std::vector<double>& time, const std::vector<double>& logGap) {
  double before = 0;
  for (std::size_t at = 1, inARow = 0; at < time.size(); ++at) {
    const double fall = (logGap[at - 1] - logGap[at]) / (time[at] - time[at - 1]);
    inARow = before > 0 && fall > 4.0 / 3 * before ? inARow + 1 : 0;
    if (inARow >= 3 && fall > logOf(1000)) return true;
    before = fall;
  }
  return false;
}

}  // namespace

Rate measureRate(std::span<const double> steps, std::span<const double> gaps) {
  if (steps.empty() || !std::isfinite(gaps.back())) return {};
  const double last = steps.back();
  std::vector<double> time, logTime, logGap;
  int openWindow = -1;
  for (std::size_t i = 0; i < steps.size(); ++i) {
    if (steps[i] <= last / 4 || !(gaps[i] > 0)) continue;
    const int window = std::min(kWindows - 1, static_cast<int>((steps[i] / last - 0.25) / 0.75 * kWindows));
    if (window != openWindow) {
      time.push_back(0);
      logGap.push_back(-kInfinity);
      openWindow = window;
    }
    if (logOf(gaps[i]) <= logGap.back()) continue;
    time.back() = steps[i];
    logGap.back() = logOf(gaps[i]);
  }
  if (time.size() < kFewestPoints) return {};
  logTime.reserve(time.size());
  for (const double step : time) logTime.push_back(logOf(step));

  const Fit linear = leastSquares(time, logGap);
  const Fit powerLaw = leastSquares(logTime, logGap);
  // Stalled: the slope is within four standard errors of 0, or moves the gap by under 2%.
  const bool significant = linear.explained * static_cast<double>(time.size() - 2) > 16 * linear.unexplained;
  // Or the curve has gone flat: its last few peaks differ by a small share of what the fit expects.
  const auto isFlat = [&](std::size_t peaks, double share) {
    const std::size_t first = time.size() - std::min(peaks, time.size());
    const auto [lowest, highest] = std::minmax_element(&logGap[first], logGap.data() + logGap.size());
    return *highest - *lowest < share * std::abs(linear.slope) * (time.back() - time[first]);
  };
  const bool flat = isFlat(3, 0.05) || isFlat(6, 0.2);
  if (!significant || flat || std::abs(linear.slope) * last < 0.02) return {Trend::kStalled, kNaN};
  const double factor = exponential(splat<Pack>(linear.slope))[0];
  if (linear.slope > 0) return {Trend::kGrowing, factor};
  // Until the gap has halved, every law looks like a straight line.
  const double left = gaps.back() / *std::ranges::max_element(gaps);
  if (left > 0.5) return {left > 0.9 ? Trend::kStalled : Trend::kUnknown, kNaN};
  // Over this stretch the two laws look alike, so the less usual reading must fit clearly better: a steep
  // power of t, or a slow factor.
  const double margin = powerLaw.slope < -5 ? 0.1 : 2;
  if (powerLaw.unexplained < margin * linear.unexplained) return {Trend::kSublinear, -powerLaw.slope};
  return {isSuperlinear(time, logGap) ? Trend::kSuperlinear : Trend::kLinear, factor};
}

}  // namespace hdlab
