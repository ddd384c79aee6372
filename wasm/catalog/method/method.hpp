// A method is explicit state and a short update over a block. The loop in run/batch.cpp does the rest.
#pragma once

#include <array>
#include <memory>
#include <span>
#include <vector>

#include "catalog/method/iterate.hpp"
#include "catalog/method/parameters.hpp"
#include "catalog/method/worksheet.hpp"
#include "catalog/schedule/schedule.hpp"
#include "math/elementwise.hpp"
#include "schema/settings.hpp"

namespace hdlab {

// What a method is given to build itself from.
struct MethodSource {
  const Settings& settings;
  const Settings& objective;
  const Settings& noise;
  std::span<const RunIdentity> runs;
  Block startMomentum;
  int steps;
};

class Method {
 public:
  virtual ~Method() = default;

  void step(Iterate& iterate) {
    if (scheduleFactor_ != nullptr) followSchedule();
    update(iterate);
  }

  // The blocks that last from step to step, other than x. The loop checks that they stay finite.
  virtual std::vector<Block*> state() { return {}; }

  // What the stopping test adds to the gap, so that flying through the minimum does not count.
  virtual void storedEnergy(Lanes& energy) { energy = 0; }

  // For views: p and the exact k, or null for a method that has none. Evaluating k changes no result.
  virtual const Block* momentum() const { return nullptr; }
  virtual Function* kineticEnergy() { return nullptr; }
  // Where the noise on ∇k is kept, or null for a method that takes no ∇k.
  virtual std::unique_ptr<Noise>* kineticNoise() { return nullptr; }
  // The ε of the last step.
  const Lanes& stepSize() const { return epsilon; }

  // Writes the update rule and names its values.
  virtual void explain(Worksheet& sheet) const = 0;

 protected:
  explicit Method(const MethodSource& source);

  virtual void update(Iterate& iterate) = 0;
  // For what is computed from ε ahead of the steps.
  virtual void stepSizeChanged() {}

  Shape shape;
  Lanes epsilon;

 private:
  void followSchedule();

  void (*scheduleFactor_)(Lanes&) = nullptr;
  Lanes firstEpsilon_;
  Lanes timescale_;
  int stepsTaken_ = 0;
};

// Which gradients the experiment's noise reaches.
enum class NoisyGradients : std::uint8_t { kNone, kObjective, kObjectiveAndKinetic };

// The patience of a method that has no energy to tell a passing visit to the minimum from a stay.
inline constexpr int kPatienceWithoutEnergy = 10;

struct MethodEntry {
  Kind kind;
  NoisyGradients noisy = NoisyGradients::kObjective;
  // Steps in a row on which the stopping test must hold.
  int patience = 1;
  std::unique_ptr<Method> (*make)(const MethodSource&) = nullptr;
  // Refuses, with a Refusal, what the fields' own ranges cannot rule out.
  void (*check)(const Settings& method, const std::string& path) = nullptr;
  // What each dimension adds to the kind's cost, for a method that builds a matrix.
  double costPerDimension = 0;
  // For a method that is stable at any ε: the one to use, in place of a search.
  std::optional<double> naturalStepSize = {};
  // The paper's groups of assumptions that prove its rate, such as "AB". A method that names some is
  // Hamiltonian: it has a momentum p, a kinetic energy and a damping.
  std::string_view assumptions = {};

  bool isHamiltonian() const { return !assumptions.empty(); }
};

std::span<const MethodEntry> methods();

template <class Rule, auto... kOptions>
std::unique_ptr<Method> makeMethod(const MethodSource& source) {
  return std::make_unique<Rule>(source, kOptions...);
}

// The check for a method that takes exact gradients.
void refuseOwnNoise(const Settings& method, const std::string& path);

// The check for one that also keeps d × d matrices.
inline constexpr int kMostDimensionsWithMatrices = 2048;
void refuseOwnNoiseAndLargeMatrices(const Settings& method, const std::string& path);

}  // namespace hdlab
