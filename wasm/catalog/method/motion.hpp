// A block of runs of one method, as the loop in run/batch.cpp sees them.
#pragma once

#include <memory>
#include <string>
#include <vector>

#include "catalog/objective/objective.hpp"
#include "language/tape.hpp"
#include "math/random.hpp"

namespace hdlab {

// What a view wants to see of a method's insides. It changes no result.
struct Probes {
  std::string number = {};  // the name of one that the rule assigns
  int coordinate = -1;      // for `explainNextStep`
};

// What a method is given to build itself from. All of it outlives the method.
struct MethodSource {
  Settings settings;
  Settings objective;
  Settings noise;
  std::span<const RunIdentity> runs;
  Block startMomentum;
  int steps;
};

// One step of a lone run, in one coordinate.
struct StepAccount {
  struct Draw {
    enum Of : std::uint8_t { kGradient, kVelocity } of;
    double exact, noise, used;
  };

  std::vector<std::string> lines;  // of TeX
  std::vector<Draw> draws;
};

class Motion {
 public:
  virtual ~Motion() = default;

  // Announces so many steps, and returns how many lanes each call of `advance` will then take at once.
  virtual int prepare(int steps) = 0;
  // Takes up to `steps` steps on the lanes from `firstLane`, and stops after one that may not be calm. After
  // a calm step each live run has f + h in its window, a finite state and no failure. An x that is not finite
  // may show in f alone.
  virtual formula::Progress advance(int steps, int firstLane) = 0;

  // The exact f + h at x.
  virtual const Lanes& value() = 0;
  // To be called when x has been changed from outside.
  virtual void moved() = 0;
  // Ends a lane, which then holds NaN.
  virtual void retire(int lane) = 0;

  // Why the last step has failed, or "".
  virtual bool hasFailure() const = 0;
  virtual std::string takeFailure(int lane) = 0;
  // Where else than at x the last step took a gradient, if that is known.
  virtual const Block* trialPoint() const { return nullptr; }
  // Has a typed energy note the faults of its domain that the last step met, where the step has it written
  // in.
  virtual void noteKineticFaults() {}
  // Whether the penalty alone makes the value infinite.
  virtual bool hasLeftSet(int /*lane*/) const { return false; }

  // After so many steps: the gradients taken, and the values of f away from x.
  virtual double gradientCount(int lane, int steps) const = 0;
  virtual double valueCount(int /*lane*/, int /*steps*/) const { return 0; }

  // What the stopping test adds to the gap, so that flying through the minimum does not count.
  virtual void storedEnergy(Lanes& energy) = 0;

  // For views: p and the exact k, or null for a method that has none. Evaluating k changes no result.
  virtual const Block* momentum() const = 0;
  virtual Function* kineticEnergy() = 0;
  // The number that Probes names, as the last step left it; NaN where there is none.
  virtual double probed(int /*lane*/) const { return kNaN; }
  // Takes a step without the loop, which must not go on afterwards.
  virtual StepAccount explainNextStep() = 0;

  // A block may be padded beyond its shape.
  struct Part {
    Block* block;
    int terms;
    bool mustBeFinite = true;
  };

  // For a method whose runs can move to another block: all that makes up a run, in an order that the method
  // fixes, and the way to pass over the draws of steps that were taken elsewhere.
  virtual std::vector<Part> wholeRuns() { return {}; }
  virtual void skip(int /*steps*/) {}

  // x, and then what else lasts from step to step.
  std::vector<Part> state;
  const Lanes* live = nullptr;  // 1 for a run that goes on, else 0
  // Those of a formula::Window.
  Lanes* windowOffset = nullptr;
  Lanes* windowSpan = nullptr;
  int patience = 1;  // steps in a row on which the stopping test must hold
  bool takesNoisyVelocity = false;

  const Block& x() const { return *state[0].block; }
};

// `objective` must outlive it.
std::unique_ptr<Motion> makeMotion(const MethodSource& source, Objective& objective, const Block& start,
                                   const Probes& probes);

}  // namespace hdlab
