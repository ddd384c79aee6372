#include "run/minibatch_checkpoints.hpp"

#include "catalog/method/method.hpp"
#include "catalog/objective/objective.hpp"
#include "experiment/experiment.hpp"

namespace hdlab {

MinibatchCheckpoints::MinibatchCheckpoints(int steps, int rows)
    : steps_(steps),
      divisor_(rows < 20'000 ? 4 : 2),
      narrowest_(1 + std::min(rows / 500, steps / 16)),
      widest_(std::max({narrowest_, steps / 500, rows / 4})) {}

std::vector<int> MinibatchCheckpoints::covering(int from, int to) const {
  std::vector<int> steps{0};
  while (steps.back() < std::min(to, steps_)) {
    const int next = after(steps.back());
    if (next <= from) steps.clear();
    steps.push_back(next);
  }
  return steps;
}

std::optional<MinibatchCheckpoints> minibatchCheckpoints(const Settings& document, int method) {
  const Settings own = document.element("methods", method);
  if (own.entryIn(methods()).noisy == NoisyGradients::kNone || !noiseOf(own).entryIn(noises()).drawsRows) {
    return std::nullopt;
  }
  const Settings objective = document.child("objective");
  return MinibatchCheckpoints(static_cast<int>(document.shared("steps")),
                              objective.entryIn(objectives()).rows(objective));
}

}  // namespace hdlab
