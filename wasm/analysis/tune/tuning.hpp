#pragma once

#include <optional>

#include "analysis/tune/search.hpp"

namespace hdlab {

// Tunes one method, a slice at a time. docs/use/tuning.md describes how.
class Tuning {
 public:
  // `budget` counts the search's runs, and is at least 40. The runs that report on the document's own draws,
  // before and after, are not counted. They choose nothing, except that values which do worse there than
  // the given ones are turned down.
  Tuning(const Experiment& experiment, int method, Goal goal, Count count, int budget);

  // Does about `work` coordinate-steps. True once the tuning is over.
  bool advance(double work);

  // JSON, with only the candidates that are new since the last call; web/lab/runs/tune.ts has its shape.
  std::string takeReport();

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
