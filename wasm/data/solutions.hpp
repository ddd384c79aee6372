#pragma once

#include "data/solver.hpp"

namespace hdlab::regression {

// One lane's minimization. An instance of the core remembers its solutions, and can be given those of
// another.
class Problem {
 public:
  Problem(std::shared_ptr<Design> design, const Model& model, int lane = 0);

  Design& design() const { return *design_; }
  // Whether f is computed from the design's factor.
  bool isFactored() const { return usesFactor(*design_, model_.loss); }
  bool lacksFactor() const;

  // Null until it is solved, and the factor is there if it needs one.
  std::shared_ptr<const Solution> known() const;
  // Takes one step of the search, which starts over if another problem's came between.
  void advance() const;
  // Searches to the end if need be.
  Solution solution() const;
  void remember(Solution solution) const;

 private:
  std::shared_ptr<Design> design_;
  Model model_;
  std::string key_;  // equal for problems with the same solution
};

}  // namespace hdlab::regression
