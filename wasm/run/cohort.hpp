// Many runs of one method whose outcomes alone are wanted. Their blocks step side by side, and once enough
// runs have ended, the rest are packed into fewer blocks.
#pragma once

#include <functional>

#include "run/batch.hpp"

namespace hdlab {

class Cohort {
 public:
  // The most runs that one should hold.
  static int capacity(const Experiment& experiment, int method);

  // `variations` have a value for each of `replicates`.
  Cohort(Experiment experiment, int method, std::vector<int> replicates, std::vector<Variation> variations);

  // Is shown each block, with the run in each of its lanes, after every step from `from` on.
  struct Observer {
    int from;
    std::function<void(const Batch&, std::span<const int> runs)> look;
  };

  // Does about `work` coordinate-steps, and takes them off it. True once each run has ended or taken `until`
  // steps.
  bool advance(int until, double& work, const Observer* observer = nullptr);
  // From 0 to 1.
  double progress() const;
  // Once it is done. That of a run that has not ended says so.
  const Outcome& outcome(int run) const { return outcomes_[run]; }

 private:
  struct Member {
    std::unique_ptr<Batch> batch;
    std::vector<int> runs;  // the last may be repeated, to fill the block
  };

  std::vector<Member> membersFor(std::span<const int> runs) const;
  void open(Member& member) const;
  // Takes the outcomes of its ended runs.
  void collect(const Member& member);
  void repackIfWorthwhile(int until, double& work);

  Experiment experiment_;
  int method_;
  std::vector<int> replicates_;
  std::vector<Variation> variations_;
  int widest_;
  double workPerStep_;  // of one run
  std::vector<Member> members_;
  std::size_t next_ = 0;
  int step_ = 0;  // that all members have reached
  std::vector<Outcome> outcomes_;
  int ended_ = 0;
};

}  // namespace hdlab
