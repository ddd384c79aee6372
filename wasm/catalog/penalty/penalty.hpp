// The h in f + h. A constraint is a penalty that is 0 on its set, and +∞ outside.
#pragma once

#include <memory>
#include <span>

#include "schema/settings.hpp"

namespace hdlab {

class Penalty {
 public:
  virtual ~Penalty() = default;

  virtual double value(const Point& x) const = 0;
  // The y that minimizes s h(y) + ‖y - v‖²/2.
  virtual Point prox(const Point& v, double s) const = 0;
  // The point of a set that minimizes ⟨g, y⟩.
  virtual Point vertex(const Point& g) const { return Point::Constant(g.size(), kNaN); }
};

struct PenaltyEntry {
  Kind kind;
  std::unique_ptr<Penalty> (*make)(const Settings& own) = nullptr;
  bool isSet = false;
  // Refuses, with a Refusal, what the fields' own ranges cannot rule out.
  void (*check)(const Settings& own) = nullptr;
};

std::span<const PenaltyEntry> penalties();

// These take any object of the document. All lanes share one penalty, which is null if there is none.
const PenaltyEntry& penaltyEntryOf(const Settings& settings);
inline bool hasPenalty(const Settings& settings) { return penaltyEntryOf(settings).make != nullptr; }
std::unique_ptr<Penalty> penaltyOf(const Settings& settings);

}  // namespace hdlab
