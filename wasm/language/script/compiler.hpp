// From statements to a graph. Both sides of a branch are computed, and each run keeps its own; a loop goes on
// while any run needs it. So a run's numbers never depend on its neighbours.
#pragma once

#include <functional>

#include "language/script/algebra.hpp"

namespace hdlab::script {

inline constexpr int kMostTurns = 10'000;

// What one compilation of a text finds out for the next: `state v = 0` does not yet show that v is a vector.
struct Findings {
  std::map<std::string, Size> sizes;
  std::set<std::string> fixedParameters;
  Annotations annotations;
  bool haveGrown = false;
};

struct Variable {
  Value value;
  bool isPartial = false;  // only a branch or a loop has assigned it; elsewhere it is NaN
};
using Variables = std::map<std::string, Variable>;

// What the Step view shows of a statement outside loops.
struct Execution {
  Id active;
  std::vector<std::pair<std::string, Value>> results;  // the test of a branch has no name
};

class Compiler : public Algebra {
 public:
  Compiler(const Script& script, Findings& findings, Graph& nodes, int n)
      : Algebra(nodes), script_(script), findings_(findings) {
    dimension = n;
  }

  // Calls `compile` until the findings settle. Throws an Error.
  static void untilSettled(Findings& findings, const std::function<void()>& compile);

  bool widen(Value& value, Size size) override;

 protected:
  enum class Draw : std::uint8_t { kNormal, kUniform };

  // A name that the text never assigns.
  virtual Value given(const std::string& name) = 0;
  // A function that needs the run.
  virtual Value call(const Syntax& syntax, std::span<Value> arguments) = 0;
  // The draws of one place in the text, which is numbered from 0.
  virtual Id drawn(Draw draw, int terms, int place) = 0;
  // The first value of a state, in this step.
  virtual Value stateNamed(const Statement& statement) = 0;
  // The entries that `layer(v, j)` names.
  virtual Selection layerOf(const Value& index) = 0;

  // Goes on after a fault, which may come of a shape that a later line reveals.
  void run(std::span<const Statement> statements);
  void attempt(const std::function<void()>& work);
  void throwFirstFault() const;
  Value evaluate(const Syntax& syntax);
  Value assign(const std::string& name, Value value);
  bool isConditional() const { return depth_ > 0; }

  const Script& script_;
  Findings& findings_;
  Variables variables_;
  std::set<std::string> states_;
  // Sums over the lines that run, which loops carry along.
  enum Tally : std::uint8_t { kGradients, kValues, kFault, kTurns, kTallies };
  std::array<Id, kTallies> tallies_{};
  std::vector<Id> repeats_;  // the loops' effects, which always run
  std::vector<Id> keeps_;    // these run if their slots are read
  std::map<const Syntax*, Value> evaluated_;
  std::map<const Statement*, Execution> executed_;

 private:
  Value build(const Syntax& syntax);
  Value read(const Syntax& name);
  Value factors(const Syntax& chain);
  Value power(const Syntax& syntax);
  Value elementwise(const Syntax& syntax);
  Value function(const Syntax& syntax);
  Value choice(const Syntax& syntax);
  Value draws(const Syntax& syntax, std::span<Value> arguments);
  Value list(const Syntax& syntax);
  Value logic(const Syntax& syntax);
  Selection partOf(Value& whole, const Syntax& syntax);
  // Works for the runs in which `test` is 1, if that is a number.
  void onlyWhere(const Value& test, const std::function<void()>& work);

  void execute(const Statement& statement);
  Id test(const Syntax& syntax);
  void branch(const Statement& statement);
  void countThrough(const Statement& statement);
  void loop(const Statement& statement, const std::function<Id()>& goesOn,
            const std::function<void()>& endTurn);
  std::string sizeKeyOf(const std::string& name) const;

  std::optional<Error> fault_;
  std::map<std::string, Id> draws_;  // by place and turn
  std::string turn_;                 // of the `for` loops that are being written out
  std::map<std::string, std::string> turnOfLocal_;
  int depth_ = 0;  // of branches and loops
  int loops_ = 0;
  int statementsRun_ = 0;
};

}  // namespace hdlab::script
