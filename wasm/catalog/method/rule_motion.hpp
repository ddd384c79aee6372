#pragma once

#include "catalog/method/rule_program.hpp"
#include "catalog/penalty/penalty.hpp"
#include "language/tape.hpp"

namespace hdlab {

// The options for a block with these settings.
RuleOptions optionsFor(const Settings& method, const Probes& probes = {});

// The runs of a method that is a text.
class RuleMotion final : public Motion {
 public:
  RuleMotion(const MethodSource& source, Objective& objective, const Block& start, const Probes& probes);

  int prepare(int steps) override { return step_->prepare(steps); }
  formula::Progress advance(int steps, int firstLane) override {
    isMeasured_ = program_->measuresEachStep;
    if (callsTypedEnergy_) return {0, step_->run(1, firstLane).mayNotBeFinite};
    return step_->run(steps, firstLane);
  }

  const Lanes& value() override;
  void moved() override { isMeasured_ = false; }
  void retire(int lane) override;

  bool hasFailure() const override { return !program_->faults.empty() && (*slots_.fault != 0).any(); }
  std::string takeFailure(int lane) override;
  const Block* trialPoint() const override { return slots_.trialPoint; }
  void noteKineticFaults() override;
  bool hasLeftSet(int lane) const override {
    return std::isfinite((*slots_.f)[lane]) && (*slots_.value)[lane] == kInfinity;
  }

  double gradientCount(int lane, int steps) const override {
    return program_->atStart.gradients + program_->inEachStep.gradients * steps +
           (*slots_.gradientTally)[lane];
  }
  double valueCount(int lane, int steps) const override {
    return program_->atStart.values + program_->inEachStep.values * steps + (*slots_.valueTally)[lane];
  }

  void storedEnergy(Lanes& energy) override;
  const Block* momentum() const override { return slots_.momentum; }
  Function* kineticEnergy() override { return slots_.momentum == nullptr ? nullptr : &kinetic(); }
  double probed(int lane) const override { return slots_.probed == nullptr ? kNaN : (*slots_.probed)[lane]; }
  StepAccount explainNextStep() override;

  std::vector<Part> wholeRuns() override;
  void skip(int steps) override {
    step_->skip(steps);
    moved();
  }

 private:
  // Null for one that is absent.
  Block* slot(formula::Id id);
  void write(formula::Id id, const Block& values);
  Function& kinetic();
  std::unique_ptr<formula::Routine> routineOf(const RuleCall& call);

  MethodSource source_;
  Shape shape_;
  Function& objective_;
  std::shared_ptr<const RuleProgram> program_;
  formula::Workspace workspace_;
  std::unique_ptr<Penalty> penalty_;
  std::unique_ptr<Function> kinetic_;
  // Those of the tape that is being laid out, and those of all tapes.
  RowDraws* rows_ = nullptr;
  std::vector<std::unique_ptr<Function>> sampled_;
  struct Slots {
    Block *f, *value, *fault, *gradientTally, *valueTally, *trialPoint, *momentum, *probed;
  };
  Slots slots_;
  std::optional<formula::Tape> measure_, step_, stored_;
  bool isMeasured_ = false;
  // If so it steps singly, so that a noted fault is known to be the last step's.
  bool callsTypedEnergy_ = false;
};

}  // namespace hdlab
