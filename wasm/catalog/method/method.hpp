// A method is a text in the language of rules or, if it has inner iterations, a class with explicit state and
// an update over a block. The loop in run/batch.cpp does the rest.
#pragma once

#include <array>
#include <functional>
#include <memory>
#include <span>
#include <vector>

#include "catalog/method/iterate.hpp"
#include "catalog/method/motion.hpp"
#include "catalog/method/parameters.hpp"
#include "catalog/method/worksheet.hpp"
#include "catalog/noise/noise.hpp"
#include "catalog/schedule/schedule.hpp"
#include "math/elementwise.hpp"
#include "schema/settings.hpp"

namespace hdlab {

// A method that is written in C++.
class Method {
 public:
  virtual ~Method() = default;

  void step(Iterate& iterate) {
    stepSizes_.next(epsilon.data());
    update(iterate);
  }

  // The blocks that last from step to step, other than x. The loop checks that they stay finite.
  virtual std::vector<Block*> state() { return {}; }

  // What the stopping test adds to the gap, so that flying through the minimum does not count.
  virtual void storedEnergy(Lanes& energy) { energy = 0; }

  // For views: p and the exact k, or null for a method that has none. Evaluating k changes no result.
  virtual const Block* momentum() const { return nullptr; }
  virtual Function* kineticEnergy() { return nullptr; }
  // The ε of the last step.
  const Lanes& stepSize() const { return epsilon; }

  // Writes the update rule and names its values.
  virtual void explain(Worksheet& sheet) const = 0;

 protected:
  explicit Method(const MethodSource& source);

  virtual void update(Iterate& iterate) = 0;

  Shape shape;
  Lanes epsilon;

 private:
  StepSizes stepSizes_;
};

// Which gradients the experiment's noise reaches.
enum class NoisyGradients : std::uint8_t { kNone, kObjective, kObjectiveAndKinetic };

// The patience of a method that has no energy to tell a passing visit to the minimum from a stay.
inline constexpr int kPatienceWithoutEnergy = 10;

struct MethodEntry {
  Kind kind;
  NoisyGradients noisy = NoisyGradients::kObjective;
  // Its lines. One that begins with [name] or [not name] is left out unless that field, or `penalty`, is or
  // is not set. The text calls a field by its name or its symbol.
  std::string_view text = {};
  bool takesPenalty = false;
  bool needsSet = false;
  // For a method that has no text.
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

template <class Rule>
std::unique_ptr<Method> makeMethod(const MethodSource& source) {
  return std::make_unique<Rule>(source);
}

// The lines of such a text whose conditions hold.
std::string linesChosen(std::string_view text, const std::function<bool(std::string_view name)>& holds);

// Whether a rule's text can be read, and calls k or gradk.
bool usesKinetic(std::string_view text);

// The noise that a method meets: its own, else the experiment's.
inline Settings noiseOf(const Settings& method) {
  return (method.has("noise") ? method : method.root()).child("noise");
}

// The check for a method that takes exact gradients.
void refuseOwnNoise(const Settings& method, const std::string& path);

// The check for one that also keeps d × d matrices.
inline constexpr int kMostDimensionsWithMatrices = 2048;
void refuseOwnNoiseAndLargeMatrices(const Settings& method, const std::string& path);

}  // namespace hdlab
