#pragma once

#include <optional>
#include <vector>

#include "schema/settings.hpp"

namespace hdlab {

// The steps at which a run under minibatch noise evaluates f on all the rows. They decide when it converges,
// so the number of steps and of rows alone fix them. They thin out as the table grows, which bounds their
// cost for each step.
class MinibatchCheckpoints {
 public:
  MinibatchCheckpoints(int steps, int rows);

  // The checkpoint that follows the one at `step`. The first is 0, and the last is the last step.
  int after(int step) const {
    return std::min(steps_, step + std::clamp(step / divisor_, narrowest_, widest_));
  }
  // From the last one at or before `from` to the first at or after `to`.
  std::vector<int> covering(int from, int to) const;

 private:
  int steps_;
  int divisor_;
  int narrowest_;
  int widest_;
};

// None for a method that takes whole gradients.
std::optional<MinibatchCheckpoints> minibatchCheckpoints(const Settings& document, int method);

}  // namespace hdlab
