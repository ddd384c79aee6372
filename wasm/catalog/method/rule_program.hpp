// One step of a rule as a graph, with the function, the kinetic energy, the noise and the loop's watch
// written into it.
#pragma once

#include <optional>

#include "catalog/method/method.hpp"
#include "language/order.hpp"
#include "language/script/compiler.hpp"

namespace hdlab {

// What a kCall of the graph stands for.
struct RuleCall {
  enum Kind : std::uint8_t {
    kObjective,
    kKinetic,
    kHessian,
    kRows,
    kSampled,
    kStepSize,
    kNormal,
    kUniform,
    kProx,
    kVertex,
    kPenalty
  };

  Kind kind;
  int terms;
  Purpose purpose = Purpose::kGradient;  // of draws
};

struct RuleOptions {
  // For a check: nothing is written out or computed that shapes do not need, and it cannot be run.
  bool isCheck = false;
  bool hasNoise = false;
  bool hasKineticNoise = false;
  Probes probes = {};
};

struct RuleProgram {
  using Id = formula::Id;
  static constexpr Id kAbsent = formula::kAbsent;

  std::shared_ptr<const script::Script> script;
  script::Annotations annotations;
  formula::Graph graph{1, script::kMostFolded};
  std::vector<RuleCall> calls;
  std::vector<std::string> faults;        // by code, from 1
  std::set<std::string> fixedParameters;  // they decide a size, so all lanes must share them
  std::vector<std::string> numbers;       // the names of those that it assigns

  // The slots that the motion writes,
  Id x = graph.slot(1), startMomentum = x, minimum = x, live = x, windowOffset = x, windowSpan = x;
  // and those that the orders do. `value` is f + h.
  Id f = x, value = x, gradientTally = x, valueTally = x, fault = x;
  Id momentum = kAbsent, trialPoint = kAbsent, probed = kAbsent, storedInStep = kAbsent;
  struct State {
    std::string name;
    Id slot;
    bool mustBeFinite;
  };
  std::vector<State> states;
  std::vector<Id> typedEnergyPoints;  // where the last step took the gradient of a typed energy
  std::vector<Id> lasting;            // every slot that a step leaves for the next

  // `measure` evaluates at x, and `start` then gives the states their first values.
  std::optional<formula::Order> measure, start, step, stored;
  Id storedEnergy = kAbsent;  // the result of `stored`
  bool measuresEachStep = true;

  // Calls that are made whatever the branches; the tallies count the others.
  struct Counts {
    double gradients = 0;
    double values = 0;
  };
  Counts atStart, inEachStep;

  // For a step's account: slots with the numbers of the chosen coordinate.
  struct Line {
    Id active;
    std::vector<std::pair<std::string, Id>> results;
  };
  std::map<const script::Statement*, Line> lines;
  std::map<const script::Syntax*, Id> shown;
  struct Draw {
    StepAccount::Draw::Of of;
    Id exact, used;
  };
  std::vector<Draw> draws;
};

// A method's text: a rule's own, or the lines of a built-in method that its settings choose.
std::string textOf(const Settings& method);

// The field of a built-in method that its text calls `word`, or null.
const Parameter* parameterCalled(const Kind& kind, const std::string& word);

// It is compiled once for an experiment. Throws a formula::Error or a MissingParameter.
std::shared_ptr<const RuleProgram> ruleProgramOf(const Settings& method, const RuleOptions& options);

}  // namespace hdlab
