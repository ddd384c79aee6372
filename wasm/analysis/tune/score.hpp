#pragma once

#include <array>
#include <cstdint>

#include "math/pack.hpp"

namespace hdlab {

enum class Goal : std::uint8_t { kTarget, kLateGap };

// What a cost is counted in.
enum class Count : std::uint8_t { kSteps, kGradients };

// How one run did, or the medians over several. What was never reached costs +∞.
struct Score {
  double toTarget = kInfinity;
  double toConverge = kInfinity;
  // The worst gap over the last tenth of the steps, or the last gap of a run that converged.
  double lateGap = kInfinity;
  double diverged = 0;  // the share of the runs that diverged or failed
};

// Compared from left to right; the least is the best.
using Rank = std::array<double, 4>;

// Below `floor`, gaps differ by rounding alone, and so does the step at which a run converges. It is 0 where
// runs converge before they come to the floor.
inline Rank rankOf(const Score& score, Goal goal, double target, double floor = 0) {
  // Reaching the target counts only if it holds through the last tenth, so that a dip at the end cannot win.
  const bool holdsTarget = goal == Goal::kTarget && score.lateGap <= target;
  const bool onFloor = floor > 0 && score.lateGap <= floor;
  const bool arrived = onFloor || score.toConverge < kInfinity;
  return {score.diverged, holdsTarget ? score.toTarget : kInfinity, arrived ? -kInfinity : score.lateGap,
          onFloor ? score.toTarget : score.toConverge};
}

}  // namespace hdlab
