// A method is explicit state and a short update over a block. The loop in run/batch.cpp does the rest.
#pragma once

#include <memory>
#include <span>
#include <vector>

#include "experiment/settings.hpp"
#include "method/iterate.hpp"

namespace hdlab {

class Method {
 public:
  virtual ~Method() = default;

  virtual void step(Iterate& iterate) = 0;

  // The blocks that last from step to step, other than x. The loop checks that they stay finite.
  virtual std::vector<Block*> state() { return {}; }

  // What the stopping test adds to the gap, so that flying through the minimum does not count.
  virtual void storedEnergy(Lanes& energy) { energy = 0; }
};

// What a method is given to build itself from.
struct MethodSource {
  const Settings& settings;
  const Settings& objective;
  const Settings& noise;
  std::span<const RunIdentity> runs;
  Block startMomentum;
};

// Which gradients the experiment's noise reaches.
enum class NoisyGradients : std::uint8_t { kNone, kObjective, kObjectiveAndKinetic };

struct MethodEntry {
  Kind kind;
  NoisyGradients noisy = NoisyGradients::kObjective;
  // Steps in a row on which the stopping test must hold.
  int patience = 1;
  std::unique_ptr<Method> (*make)(const MethodSource&) = nullptr;
  // Refuses, with a Refusal, what the fields' own ranges cannot rule out.
  void (*check)(const Settings& method, const std::string& path) = nullptr;
};

std::span<const MethodEntry> methods();

template <class Rule>
std::unique_ptr<Method> makeMethod(const MethodSource& source) {
  return std::make_unique<Rule>(source);
}

inline constexpr Parameter kStepSize{.name = "stepSize",
                                     .label = "Step size",
                                     .symbol = "ε",
                                     .help = "How far one step goes.",
                                     .range = above(0),
                                     .initial = 0.01,
                                     .slider = {1e-5, 2, true}};

}  // namespace hdlab
