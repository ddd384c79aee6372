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

inline Rank rankOf(const Score& score, Goal goal, double targetGap) {
  // Reaching the target counts only if it holds through the last tenth, so that a dip at the end cannot win.
  const bool holdsTarget = goal == Goal::kTarget && score.lateGap <= targetGap;
  const bool converged = score.toConverge < kInfinity;
  return {score.diverged, holdsTarget ? score.toTarget : kInfinity, converged ? -kInfinity : score.lateGap,
          score.toConverge};
}

}  // namespace hdlab
