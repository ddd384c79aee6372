#include "theory/descent.hpp"

#include <array>
#include <cmath>

namespace hdlab::theory {
namespace {

// An interval of step lengths that holds a minimum along a line.
struct Bracket {
  double lowSlope;
  double low = 0;
  double high = kInfinity;
  double highSlope = kNaN;
  double leap = 1.5;

  // Leaps grow while one end is open, so that a hundred decades take ten trials.
  double nextTrial() {
    leap = std::min(leap * leap, 1e16);
    if (high == kInfinity) return low * leap;
    if (low == 0 && !(highSlope > 0 && highSlope < -10 * lowSlope)) return high / leap;
    if (low > 0 && high > 4 * low) return std::sqrt(low) * std::sqrt(high);
    const double share = highSlope > 0 ? std::clamp(lowSlope / (lowSlope - highSlope), 0.1, 0.9) : 0.5;
    return low + share * (high - low);
  }
};

// The lowest point found along the unit vector u. Values within `slack` count as equal.
Sample searchLine(const Field& field, const Sample& from, const Point& u, double step, double slack) {
  const double firstSlope = dot(from.gradient, u);
  const double shortest = 1e-17 * lengthOf(from.x) + 1e-200;
  Bracket bracket{firstSlope};
  Sample best = from;
  for (int trials = 0; trials < 60 && step > shortest && bracket.low < kFarthest; ++trials) {
    Sample trial = field(along(from.x, step, u));
    const double slope = dot(trial.gradient, u);
    const bool lower = trial.value <= best.value + slack && !std::isnan(slope);
    if (lower) best = std::move(trial);
    if (lower && (std::abs(slope) <= -0.2 * firstSlope || best.value == -kInfinity)) break;
    if (lower && slope < 0) {
      bracket.low = step;
      bracket.lowSlope = slope;
    } else {
      bracket.high = step;
      bracket.highSlope = slope;
    }
    if (bracket.low > (1 - 1e-6) * bracket.high) break;
    step = bracket.nextTrial();
  }
  return best;
}

// The last few moves s and changes of gradient y, which stand for the inverse Hessian.
class Memory {
 public:
  void add(Point move, Point change) {
    const double product = dot(move, change);
    if (!(product > 0)) return;
    pairs_[count_++ % kSize] = {std::move(move), std::move(change), product};
  }
  void clear() { count_ = 0; }
  bool empty() const { return count_ == 0; }

  Point step(const Point& gradient) const {
    Point step = scaled(-1, gradient);
    if (empty()) return step;
    const int kept = std::min(count_, kSize);
    std::array<double, kSize> weights{};
    for (int age = 0; age < kept; ++age) {
      weights[age] = dot(pair(age).move, step) / pair(age).product;
      step = along(step, -weights[age], pair(age).change);
    }
    step = scaled(pair(0).product / dot(pair(0).change, pair(0).change), step);
    for (int age = kept - 1; age >= 0; --age)
      step = along(step, weights[age] - dot(pair(age).change, step) / pair(age).product, pair(age).move);
    return step;
  }

 private:
  static constexpr int kSize = 6;
  struct Pair {
    Point move, change;
    double product = 0;
  };
  const Pair& pair(int age) const { return pairs_[(count_ - 1 - age) % kSize]; }

  std::array<Pair, kSize> pairs_;
  int count_ = 0;
};

}  // namespace

Sample descend(const Field& field, const Point& start, DescentLimits limits) {
  Sample here = field(start);
  Memory memory;
  double stride = limits.firstStep;
  for (int iteration = 0; iteration < limits.iterations && std::isfinite(here.value); ++iteration) {
    const Point step = memory.step(here.gradient);
    const Point direction = unit(step);
    Sample next = dot(here.gradient, direction) < 0
                      ? searchLine(field, here, direction, memory.empty() ? stride : lengthOf(step),
                                   1e-14 * std::abs(here.value))
                      : here;
    Point move = along(next.x, -1, here.x);
    const double moved = lengthOf(move);
    if (!(moved > 0)) {
      if (memory.empty()) break;
      memory.clear();
      continue;
    }
    stride = moved;
    memory.add(std::move(move), along(next.gradient, -1, here.gradient));
    const bool settled = std::abs(here.value - next.value) < limits.settled * std::abs(next.value);
    here = std::move(next);
    if (settled || lengthOf(here.x) >= kFarthest) break;
  }
  return here;
}

}  // namespace hdlab::theory
