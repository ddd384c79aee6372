#pragma once

#include <memory>
#include <optional>
#include <span>
#include <string>

#include "language/program.hpp"
#include "math/function.hpp"
#include "math/power_law.hpp"
#include "schema/settings.hpp"

namespace hdlab {

struct KineticEntry {
  Kind kind;
  // k as a function, or as a graph, which a method's step can take in. The graph may be null.
  std::unique_ptr<Function> (*make)(const Settings& own, const Settings& objective) = nullptr;
  std::shared_ptr<const formula::Program> (*program)(const Settings& own,
                                                     const Settings& objective) = nullptr;
  // k as a formula, which calls a parameter by its symbol.
  std::string_view expression = {};
  // How k grows, where that is known in closed form.
  PowerLaw (*law)(const Settings& own, const Settings& objective) = nullptr;
  // Refuses, with a Refusal, what the fields' own ranges cannot rule out.
  void (*check)(const Settings& own, const std::string& path) = nullptr;
  // Replaces Kind::cost where that depends on the settings.
  double (*cost)(const Settings& own) = nullptr;
  // Or where it depends on the objective.
  double (*costOn)(const Settings& objective) = nullptr;
};

std::span<const KineticEntry> kinetics();

// A method's k. One with no `kinetic` of its own has ‖p‖²/2.
std::unique_ptr<Function> kineticOf(const Settings& method, const Settings& objective);

// Null for one that has no graph.
std::shared_ptr<const formula::Program> kineticProgramOf(const Settings& method, const Settings& objective);

// The graph of a typed energy, whose value still includes k(0). Null for any other.
std::shared_ptr<const formula::Program> typedKineticOf(const Settings& method);

std::optional<PowerLaw> kineticLawOf(const Settings& method, const Settings& objective);

inline double kineticCost(const Settings& own, const Settings& objective) {
  const KineticEntry& entry = own.entryIn(kinetics());
  if (entry.costOn != nullptr) return entry.costOn(objective);
  return entry.cost != nullptr ? entry.cost(own) : entry.kind.cost;
}

// k(0) as it was typed, which every kinetic Function has had taken off. It is 0 for the built-in energies.
double restEnergy(const Settings& own);

}  // namespace hdlab
