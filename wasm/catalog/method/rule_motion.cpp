#include "catalog/method/rule_motion.hpp"

#include <utility>

#include "catalog/kinetic/kinetic.hpp"
#include "catalog/method/hessian_routine.hpp"
#include "language/script/typeset.hpp"
#include "language/taped_function.hpp"

namespace hdlab {
namespace {

using formula::Id;
using formula::Instruction;
using formula::Routine;

// Calls `next(out)` of a source that moves on with each step.
template <class Source>
class Streaming final : public Routine {
 public:
  Streaming(Source from, int size) : source(std::move(from)), size_(size) {}

  void run(const Instruction& instruction) override { next(instruction.out); }
  bool lends() const override {
    if constexpr (kIsNormal) return source.areDistinct();
    return false;
  }
  const double* lend() override {
    if constexpr (kIsNormal) return source.ready();
    return nullptr;
  }
  void skip(int turns) override {
    if constexpr (kIsNormal) {
      for (int turn = 0; turn < turns; ++turn) source.ready();
    } else {
      Block unused(size_ + 1);
      for (int turn = 0; turn < turns; ++turn) next(unused.data());
    }
  }

  Source source;

 private:
  static constexpr bool kIsNormal = std::is_same_v<Source, NormalDraws>;

  void next(double* out) {
    if constexpr (requires { source.next(out); }) {
      source.next(out);
    } else {
      source.next();
    }
  }

  int size_;
};

bool isDrawnBySeveral(const Settings& document, Purpose purpose) {
  int count = 0;
  for (int index = 0; index < document.count("methods"); ++index) {
    const Settings method = document.element("methods", index);
    const NoisyGradients noisy = method.entryIn(methods()).noisy;
    const bool takes =
        (purpose == Purpose::kGradient && noisy != NoisyGradients::kNone) ||
        (purpose == Purpose::kKineticGradient && noisy == NoisyGradients::kObjectiveAndKinetic);
    count += takes && (varianceOf(noiseOf(method), purpose) > 0).any();
  }
  return count > 1;
}

// Typesets the lines that a step has run, with its numbers put in.
class Narrator {
 public:
  Narrator(const RuleProgram& program, std::function<double(Id)> numberIn, std::vector<std::string>& lines)
      : program_(program), numberIn_(std::move(numberIn)), lines_(lines) {}

  void explain(const std::vector<script::Statement>& statements) {
    for (const script::Statement& statement : statements) {
      if (statement.kind == script::Statement::kState) lasting_.insert(statement.name());
      const auto line = program_.lines.find(&statement);
      if (line == program_.lines.end() || numberIn_(line->second.active) == 0) continue;
      const auto& results = line->second.results;
      if (statement.kind == script::Statement::kAssignment) {
        lines_.push_back(assignment(statement) + resultOf(results[0].second));
      } else if (statement.kind == script::Statement::kIf) {
        const char* verdict =
            numberIn_(results[0].second) != 0 ? R"(\quad \text{holds})" : R"(\quad \text{does not hold})";
        lines_.push_back("\\textbf{if } " + script::texOf(statement.value) + ": \\quad " +
                         withNumbers(statement.value) + verdict);
        explain(statement.body);
        explain(statement.otherwise);
      } else {
        std::string tex = "\\text{after the loop:}";
        for (const auto& [name, id] : results)
          tex += id == formula::kAbsent ? "" : " \\quad " + script::texOfName(name) + resultOf(id);
        lines_.push_back(tex);
      }
    }
  }

 private:
  std::string resultOf(Id id) const {
    return id == formula::kAbsent ? "" : " = " + script::texOfNumber(numberIn_(id), true);
  }

  std::string withNumbers(const script::Syntax& value) const {
    return script::texOf(value, [&](const script::Syntax& syntax) {
      const auto known = program_.shown.find(&syntax);
      return known == program_.shown.end() ? std::nullopt : std::optional(numberIn_(known->second));
    });
  }

  std::string assignment(const script::Statement& statement) const {
    std::string tex = script::texOf(statement.target);
    if (statement.target.form == script::Form::kName && lasting_.contains(statement.name())) tex += "^+";
    if (statement.value.form == script::Form::kNumber) return tex;
    tex += " = " + script::texOf(statement.value);
    return program_.shown.contains(&statement.value) ? tex : tex + " = " + withNumbers(statement.value);
  }

  const RuleProgram& program_;
  std::function<double(Id)> numberIn_;
  std::vector<std::string>& lines_;
  std::set<std::string> lasting_{"x"};
};

}  // namespace

RuleOptions optionsFor(const Settings& method, const Probes& probes) {
  const Settings noise = noiseOf(method);
  return {.hasNoise = (varianceOf(noise, Purpose::kGradient) > 0).any(),
          .hasKineticNoise = (varianceOf(noise, Purpose::kKineticGradient) > 0).any(),
          .probes = probes};
}

RuleMotion::RuleMotion(const MethodSource& source, Objective& objective, const Block& start,
                       const Probes& probes)
    : source_(source),
      shape_(source.settings.shape()),
      objective_(*objective.function),
      program_(ruleProgramOf(source.settings, optionsFor(source.settings, probes))),
      workspace_(program_->graph, shape_.width, formula::parametersOf(program_->graph, source.settings)),
      penalty_(penaltyOf(source.settings)),
      slots_{slot(program_->f),          slot(program_->value),
             slot(program_->fault),      slot(program_->gradientTally),
             slot(program_->valueTally), slot(program_->trialPoint),
             slot(program_->momentum),   slot(program_->probed)} {
  const RuleProgram& program = *program_;
  workspace_.routineOf = [this](int detail) { return routineOf(program_->calls[detail]); };
  Block x = start;
  for (int lane = 0; penalty_ && lane < shape_.width; ++lane)
    shape_.lane(x, lane) = penalty_->prox(shape_.lane(x, lane), 0);
  write(program.x, x);
  write(program.startMomentum, source.startMomentum);
  write(program.minimum, objective.minimum);
  write(program.live, shape_.lanes(1));
  if (program.probed != formula::kAbsent) write(program.probed, shape_.lanes(kNaN));
  if (program.storedInStep != formula::kAbsent) write(program.storedInStep, shape_.lanes(kInfinity));

  state.push_back({slot(program.x), shape_.dimension, true});
  for (const auto& [name, id, mustBeFinite] : program.states)
    state.push_back({slot(id), program.graph[id].terms, mustBeFinite});
  for (const Id id : program.typedEnergyPoints) state.push_back({slot(id), shape_.dimension, false});
  live = slot(program.live);
  windowOffset = slot(program.windowOffset);
  windowSpan = slot(program.windowSpan);
  patience = program.script->assigned.contains("stored") ? 1 : kPatienceWithoutEnergy;
  takesNoisyVelocity = program.script->called.contains("gradk");

  measure_.emplace(*program.measure, workspace_);
  RuleMotion::value();
  // Its streams are its own, so the `state` lines meet the draws of the first step.
  formula::Tape(*program.start, workspace_).runOnce();
  step_.emplace(*program.step, workspace_);
  const auto callsEnergy = [&](Id id) {
    return program.graph[id].op == formula::Op::kCall &&
           program.calls[program.graph[id].detail].kind == RuleCall::kKinetic;
  };
  callsTypedEnergy_ =
      std::ranges::any_of(program.step->nodes, callsEnergy) && typedKineticOf(source.settings) != nullptr;
}

Block* RuleMotion::slot(Id id) {
  return id == formula::kAbsent ? nullptr : &workspace_.slot(program_->graph[id].detail);
}

void RuleMotion::write(Id id, const Block& values) {
  Block& block = *slot(id);
  formula::copyNumbers(values.data(), block.data(), static_cast<int>(values.size()));
  if (values.size() == 1) block[1] = block[0];
}

Function& RuleMotion::kinetic() {
  if (!kinetic_) kinetic_ = kineticOf(source_.settings, source_.objective);
  return *kinetic_;
}

std::unique_ptr<Routine> RuleMotion::routineOf(const RuleCall& call) {
  const auto streaming = [&]<class Source>(Source source) {
    return std::make_unique<Streaming<Source>>(std::move(source), call.terms * shape_.width + 1);
  };
  const ObjectiveEntry& entry = source_.objective.entryIn(objectives());
  switch (call.kind) {
    case RuleCall::kObjective: return formula::routineCalling(objective_);
    case RuleCall::kKinetic: return formula::routineCalling(kinetic());
    case RuleCall::kHessian: return hessianRoutine(objective_, shape_);
    case RuleCall::kRows: {
      auto routine = streaming(RowDraws(source_.runs, static_cast<int>(source_.noise.shared("size")),
                                        entry.rows(source_.objective)));
      rows_ = &routine->source;
      return routine;
    }
    case RuleCall::kSampled:
      return formula::routineCalling(*sampled_.emplace_back(entry.sampled(source_.objective, *rows_)));
    case RuleCall::kStepSize: return streaming(StepSizes(source_.settings, source_.steps));
    case RuleCall::kNormal:
      return streaming(
          NormalDraws(source_.runs, call.purpose, call.terms,
                      isDrawnBySeveral(source_.settings.root(), call.purpose) ? source_.steps : 0));
    case RuleCall::kUniform: return streaming(UniformDraws(source_.runs, call.purpose, call.terms));
    default:
      return formula::routineForEachRun(
          [this, kind = call.kind](int, const Point& v, const Point& s) -> Point {
            if (kind == RuleCall::kPenalty) return Point::Constant(1, penalty_->value(v));
            return kind == RuleCall::kProx ? penalty_->prox(v, s[0]) : penalty_->vertex(v);
          });
  }
}

const Lanes& RuleMotion::value() {
  if (!std::exchange(isMeasured_, true)) measure_->runOnce();
  return *slots_.value;
}

void RuleMotion::retire(int lane) { shape_.set(*slot(program_->live), lane, 0); }

std::string RuleMotion::takeFailure(int lane) {
  const int code = static_cast<int>((*slots_.fault)[lane]);
  shape_.set(*slots_.fault, lane, 0);
  return code == 0 ? "" : program_->faults[code - 1];
}

void RuleMotion::noteKineticFaults() {
  for (const Id id : program_->typedEnergyPoints) {
    Block unused = shape_.block();
    kinetic().evaluate(slot(id)->head(shape_.size()), unused, nullptr);
  }
}

void RuleMotion::storedEnergy(Lanes& energy) {
  if (!program_->stored) {
    energy = program_->storedInStep == formula::kAbsent ? shape_.lanes() : *slot(program_->storedInStep);
    return;
  }
  if (!stored_) stored_.emplace(*program_->stored, workspace_);
  stored_->runOnce();
  formula::copyPacks((*stored_)[program_->storedEnergy], energy.data(), shape_.width);
}

std::vector<Motion::Part> RuleMotion::wholeRuns() {
  std::vector<Part> parts;
  parts.reserve(program_->lasting.size());
  for (const Id id : program_->lasting) parts.push_back({slot(id), program_->graph[id].terms});
  return parts;
}

StepAccount RuleMotion::explainNextStep() {
  prepare(1);
  advance(1, 0);
  const auto numberIn = [&](Id id) { return (*slot(id))[0]; };
  StepAccount account;
  Narrator(*program_, numberIn, account.lines).explain(program_->script->statements);
  for (const auto [of, exact, used] : program_->draws)
    account.draws.push_back({of, numberIn(exact), numberIn(used) - numberIn(exact), numberIn(used)});
  std::ranges::sort(account.draws, {}, &StepAccount::Draw::of);
  return account;
}

}  // namespace hdlab
