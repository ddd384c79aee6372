#pragma once

#include <optional>

#include "analysis/tune/search.hpp"

namespace hdlab {

struct RangeReport {
  std::string name;
  Dial::Scale scale;
  std::array<double, 2> first, now;
  int widenings;
  int edge;  // as Search::edgeOf gives it
};

struct TuningReport {
  double progress;
  std::size_t seeds;  // runs for each candidate; above 1 they are on other seeds than the document's
  std::size_t best;
  bool turnedDown;  // the search's best did worse than the given values on the document's draws, so `best` is
                    // 0
  std::optional<Score> before, after;  // on the document's own seed and replicates
  std::vector<RangeReport> ranges;
  std::vector<Candidate> candidates;  // in the order tried; the first has the document's values
};

// Tunes one method, a slice at a time. docs/use/tuning.md describes how.
class Tuning {
 public:
  // `budget` counts the search's runs, and is at least 40. The runs that report on the document's own draws,
  // before and after, are not counted. They choose nothing, except that values which do worse there than
  // the given ones are turned down.
  Tuning(const Experiment& experiment, int method, Goal goal, Count count, int budget);

  // Does about `work` coordinate-steps. True once the tuning is over.
  bool advance(double work);

  // It has only the candidates that are new since the last call.
  TuningReport takeReport();

 private:
  void finishRound();
  bool isWorse(const Score& after, const Score& before) const;
  double progress() const;

  Goal goal_;
  double targetGap_;
  double floor_;  // as rankOf takes it
  std::vector<RunIdentity> ownDraws_;
  std::vector<RunIdentity> tuningDraws_;
  int budget_;
  std::optional<Trials> trials_;
  std::optional<Search> search_;

  double startGap_ = 0;
  std::optional<Score> before_, after_;
  bool turnedDown_ = false;
  bool searching_ = false;
  double runsDone_ = 0;
  std::size_t reported_ = 0;
};

}  // namespace hdlab
