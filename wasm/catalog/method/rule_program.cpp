#include "catalog/method/rule_program.hpp"

#include <nlohmann/json.hpp>

#include "catalog/kinetic/kinetic.hpp"
#include "catalog/objective/compiled_problem.hpp"
#include "catalog/penalty/penalty.hpp"
#include "language/script/typed.hpp"
#include "language/spelling.hpp"

namespace hdlab {
namespace {

using namespace script;
using formula::Derivatives;

class RuleCompiler final : public Compiler {
 public:
  RuleCompiler(RuleProgram& program, Findings& findings, const Settings& method, const RuleOptions& options,
               bool inlines)
      : Compiler(*program.script, findings, program.graph, method.shape().dimension),
        program_(program),
        method_(method),
        objective_(method.root().child("objective")),
        noise_(noiseOf(method)),
        options_(options),
        inlines_(inlines),
        problem_(objective::problemIfAny(objective_)),
        gradient_(graph.slot(dimension)),
        time_(graph.slot(1)),
        lastStepSize_(graph.slot(1)) {
    for (Id* slot : {&program.x, &program.startMomentum}) *slot = graph.slot(dimension);
    for (Id* slot : {&program.minimum, &program.live, &program.windowOffset, &program.windowSpan, &program.f,
                     &program.gradientTally, &program.valueTally, &program.fault}) {
      *slot = graph.slot(1);
    }
    program.value =
        hasPenalty(method) || (problem_ && problem_->names.contains("h")) ? graph.slot(1) : program.f;
    program.measuresEachStep = !noise_.entryIn(noises()).drawsRows;
    const bool isScheduled =
        method.has("schedule") && method.child("schedule").entryIn(schedules()).factor != nullptr;
    stepSize_ = isScheduled              ? calling({RuleCall::kStepSize, 1})
                : method.has("stepSize") ? fieldOf(method, "stepSize")
                                         : graph.number(1);
    active = program.live;
  }

  void compile() {
    if (script_.hasLoop) drawOutsideLoops();
    keepMeasures(program_.x, computedAt(program_.x), effects_);
    finish(program_.measure, {});
    compileStart();
    compileStep();
    throwFirstFault();
  }

 private:
  Id fieldOf(const Settings& owner, std::string_view name) { return graph.field(owner.child(name).json()); }

  Id calling(RuleCall call, Id a = kAbsent, Id b = kAbsent) {
    program_.calls.push_back(call);
    const bool isPerRun = call.kind == RuleCall::kHessian || call.kind >= RuleCall::kProx;
    return graph.insert({.op = Op::kCall,
                         .terms = call.terms,
                         .a = a,
                         .b = b,
                         .c = a != kAbsent && (isConditional() || isPerRun) ? active : kAbsent,
                         .detail = static_cast<int>(program_.calls.size()) - 1,
                         .varies = true});
  }

  Derivatives callingFunction(RuleCall::Kind kind, Id point) {
    const Id gradient = calling({kind, dimension}, point);
    return {graph.insert({.op = Op::kSecond, .a = gradient}), gradient};
  }

  // A problem's products are too costly to compute in a branch that no run takes.
  Derivatives computedAt(Id point) {
    const auto program = objective_.entryIn(objectives()).program;
    if (program == nullptr || !inlines_ || (problem_ && isConditional()))
      return callingFunction(RuleCall::kObjective, point);
    return formula::inlined(*program(objective_), graph, point);
  }

  Derivatives exactAt(Id point) {
    if (point == program_.x && program_.measuresEachStep) return {program_.f, gradient_};
    if (exact_.contains(point)) return exact_.at(point);
    const Derivatives found = computedAt(point);
    if (!isConditional()) exact_.emplace(point, found);
    return found;
  }

  Derivatives kineticAt(Id momentum) {
    const auto program = kineticProgramOf(method_, objective_);
    if (program) return formula::inlined(*program, graph, momentum);
    // At NaN a typed energy notes no fault, so none is laid to a run that is not in this branch.
    const bool hides = isConditional() && typedKineticOf(method_) != nullptr;
    return callingFunction(RuleCall::kKinetic,
                           hides ? graph.where(active, momentum, graph.number(kNaN)) : momentum);
  }

  // A typed energy can leave its domain. Its argument is kept, so that the motion can then ask it why.
  Id velocityAt(Id momentum) {
    const auto typed = inlines_ && phase_ == kStep && !isConditional() ? typedKineticOf(method_) : nullptr;
    if (!typed) return kineticAt(momentum).gradient;
    keep(program_.typedEnergyPoints.emplace_back(graph.slot(dimension)), momentum);
    return formula::inlined(*typed, graph, momentum).gradient;
  }

  // All calls in a step meet one draw.
  Id perturbed(Id exact, Purpose purpose) {
    const auto draws = [&](int terms) {
      const auto [known, isNew] = noiseDraws_.try_emplace(purpose);
      return isNew ? known->second = calling({RuleCall::kNormal, terms, purpose}) : known->second;
    };
    const Id deviation = graph.apply(Op::kSqrt, fieldOf(noise_, varianceField(noise_, purpose)));
    return noise_.entryIn(noises()).perturb({noise_, graph, deviation, draws}, exact);
  }

  // A draw stands where it is first asked for, and in a loop it would move on with each turn.
  void drawOutsideLoops() {
    if (options_.hasNoise || !program_.measuresEachStep) noisyGradientAt(program_.x);
    if (options_.hasKineticNoise) perturbed(gradient_, Purpose::kKineticGradient);
  }

  Id noisyGradientAt(Id point) {
    if (program_.measuresEachStep)
      return options_.hasNoise ? perturbed(exactAt(point).gradient, Purpose::kGradient)
                               : exactAt(point).gradient;
    if (rows_ == kAbsent) rows_ = calling({RuleCall::kRows, 1});
    return calling({RuleCall::kSampled, dimension}, point, rows_);
  }

  void tally(Tally kind, double weight) {
    if (!isConditional()) {
      (kind == kGradients ? counts_.gradients : counts_.values) += weight;
      return;
    }
    tallies_.at(kind) = graph.add(tallies_.at(kind), graph.multiply(active, graph.number(weight)));
  }

  void noteDraw(StepAccount::Draw::Of of, const std::function<Id()>& exact, Id used) {
    const bool isNew = std::ranges::find(program_.draws, of, &RuleProgram::Draw::of) == program_.draws.end();
    if (options_.probes.coordinate < 0 || !isNew || isConditional() || phase_ != kStep) return;
    const Size size = Size::vector(dimension);
    program_.draws.push_back({of, probe({exact(), size}), probe({used, size})});
  }

  Id pointFrom(Value value, const std::string& function) {
    if (value.isNumber()) value.size = Size::vector(dimension);
    if (value.size != Size::vector(dimension))
      refuse(function + " needs " + Size::vector(dimension).text() + ", as x is, not " + value.size.text() +
             ".");
    return graph.resolved(whole(value));
  }

  Value call(const Syntax& syntax, std::span<Value> arguments) override {
    const std::string& name = syntax.text;
    const Id point = pointFrom(arguments[0], name);
    const Size vector = Size::vector(dimension);
    if (name == "f") {
      if (point != program_.x) isConditional() ? tally(kValues, 1) : valuedPoints_.push_back(point);
      const Id value = exactAt(point).value;
      return {graph.where(graph.apply(Op::kEqual, value, value), value, graph.number(kInfinity))};
    }
    if (name == "k") return {kineticAt(point).value};
    if (name == "gradk") {
      const Id exact = velocityAt(point);
      if (!options_.hasKineticNoise) return {exact, vector};
      const Id used = perturbed(exact, Purpose::kKineticGradient);
      noteDraw(StepAccount::Draw::kVelocity, [=] { return exact; }, used);
      return {used, vector};
    }
    if (name == "hess") {
      tally(kGradients, dimension);
      const Size size = sized(Size::kMatrix, dimension, dimension);
      return {calling({RuleCall::kHessian, size.terms()}, point), size};
    }
    if (!name.ends_with("grad")) return ofPenalty(name, point, arguments.back());
    tally(kGradients, 1);
    if (!isConditional() && point != program_.x && trialPoint_ == kAbsent) trialPoint_ = point;
    if (name == "exactgrad") return {exactAt(point).gradient, vector};
    const Id used = noisyGradientAt(point);
    if (options_.hasNoise || !program_.measuresEachStep)
      noteDraw(StepAccount::Draw::kGradient, [&] { return exactAt(point).gradient; }, used);
    return {used, vector};
  }

  Id penaltyAt(Id point) {
    if (hasPenalty(method_)) return calling({RuleCall::kPenalty, 1}, point);
    return program_.value == program_.f ? graph.number(0)
                                        : problem_->inlined("h", graph, point, !options_.isCheck);
  }

  Value ofPenalty(const std::string& name, Id point, const Value& step) {
    const Size vector = Size::vector(dimension);
    if (name == "penalty") return {penaltyAt(point)};
    if (name == "vertex") {
      if (!penaltyEntryOf(method_).isSet)
        refuse("vertex needs a constraint. Choose a box, a ball or the simplex as the penalty.");
      return {calling({RuleCall::kVertex, dimension}, point), vector};
    }
    if (!step.isNumber()) refuse("The s of prox(v, s) must be a number, not " + step.size.text() + ".");
    if (hasPenalty(method_)) return {calling({RuleCall::kProx, dimension}, point, step.id), vector};
    if (program_.value != program_.f)
      refuse("The problem's own penalty h has no prox. Write its proximal step out.");
    return {point, vector};
  }

  std::vector<Layer> layers() const {
    const auto of = objective_.entryIn(objectives()).layers;
    if (of == nullptr)
      refuse(
          "Only a network has layers. For a part of any vector as a matrix, write reshape(v[1..6], 2, 3).");
    return of(objective_);
  }

  Selection layerOf(const Value& index) override {
    const std::vector<Layer> all = layers();
    const int number = count(index, "The number of a layer");
    if (number > std::ssize(all)) refuse("The network has only " + std::to_string(all.size()) + " layers.");
    const auto [first, rows, columns] = all[number - 1];
    return {range(this->number(first + 1), this->number(first + rows * columns)),
            1,
            {Size::kMatrix, rows, columns}};
  }

  Value given(const std::string& name) override {
    if (name == "t") return {time_};
    if (name == "eps") return {phase_ == kStored && graph[stepSize_].varies ? lastStepSize_ : stepSize_};
    if (name == "p0") return {program_.startMomentum, Size::vector(dimension)};
    if (name == "fmin") {
      if (!hasMinimum(objective_))
        refuse(
            "fmin has no value, because the minimum of this function is not known. State it, or have the lab "
            "find it.");
      failWhere(graph.apply(Op::kUnequal, program_.minimum, program_.minimum),
                "fmin has no value, because the minimum was not found.");
      return {program_.minimum};
    }
    const Parameter* declared =
        method_.has("text") ? nullptr : parameterCalled(method_.entryIn(methods()).kind, name);
    if (const Json* field = name == "steps"       ? &method_.root().child(name).json()
                            : declared != nullptr ? &method_.child(declared->name).json()
                                                  : parameterNamed(method_, name)) {
      namesOfFields_[field] = name;
      return findings_.fixedParameters.contains(name) ? number(field->get<double>())
                                                      : Value{graph.field(*field)};
    }
    if (problem_ && problem_->isConstant(name)) {
      const auto [known, isNew] = constants_.try_emplace(name);
      if (isNew) known->second = problem_->inlined(name, graph, program_.x, !options_.isCheck);
      const Size size = problem_->names.at(name).size;
      if (inlines_ || options_.isCheck) return {known->second, size};
      return {graph.insert({.op = Op::kCopy, .terms = size.terms(), .a = known->second}), size};
    }
    if (name == "layers") return number(static_cast<double>(layers().size()));
    refuseUnknownName(script_, name);
  }

  void fixParameter(int place) override {
    const auto name = namesOfFields_.find(graph.fields[place]);
    if (name != namesOfFields_.end())
      findings_.haveGrown |= findings_.fixedParameters.insert(name->second).second;
  }

  Id drawn(Draw draw, int terms, int place) override {
    const auto purpose = static_cast<Purpose>(static_cast<int>(Purpose::kFirstOfRule) + place);
    return calling({draw == Draw::kNormal ? RuleCall::kNormal : RuleCall::kUniform, terms, purpose});
  }

  void failWhere(Id bad, const std::string& message) override {
    program_.faults.push_back("Line " + std::to_string(locate(textOf(method_), position).line) + ": " +
                              message);
    const Id code = graph.where(graph.multiply(active, bad),
                                graph.number(static_cast<double>(program_.faults.size())), graph.number(0));
    Id& fault = tallies_[kFault];
    fault = graph.where(fault, fault, code);
  }

  Value stateNamed(const Statement& statement) override {
    if (phase_ == kStart) return evaluate(statement.value);
    if (!stateSlots_.contains(statement.name())) refuse(statement.name() + " has no first value.");
    return stateSlots_.at(statement.name());
  }

  void begin(int phase) {
    phase_ = phase;
    variables_.clear();
    states_.clear();
    valuedPoints_.clear();
    trialPoint_ = kAbsent;
    counts_ = {};
    tallies_ = {program_.gradientTally, program_.valueTally, graph.number(0), graph.number(0)};
    assign("x", {program_.x, Size::vector(dimension)});
  }

  void keep(Id slot, Id value) { effects_.push_back(graph.keep(slot, value)); }

  void finish(std::optional<formula::Order>& order, std::vector<Id> wanted) {
    wanted.insert(wanted.end(), effects_.begin(), effects_.end());
    wanted.insert(wanted.end(), repeats_.begin(), repeats_.end());
    order.emplace(graph, wanted, keeps_);
    effects_ = repeats_ = keeps_ = {};
  }

  // `orElse` gets what is kept only if a step reads it.
  Id keepMeasures(Id x, Derivatives f, std::vector<Id>& orElse) {
    const Id value = program_.value == program_.f ? f.value : graph.add(f.value, penaltyAt(x));
    keep(program_.f, f.value);
    keep(program_.value, value);
    if (program_.measuresEachStep) orElse.push_back(graph.keep(gradient_, f.gradient));
    return value;
  }

  RuleProgram::Counts keepTallies(Id x) {
    counts_.values += static_cast<double>(std::ssize(valuedPoints_) - std::ranges::count(valuedPoints_, x));
    if (tallies_[kGradients] != program_.gradientTally) keep(program_.gradientTally, tallies_[kGradients]);
    if (tallies_[kValues] != program_.valueTally) keep(program_.valueTally, tallies_[kValues]);
    if (graph.valueOf(tallies_[kFault]) != 0) keep(program_.fault, tallies_[kFault]);
    return counts_;
  }

  void compileStart() {
    begin(kStart);
    for (const Statement* statement : statementsOfStart(script_)) run({statement, 1});
    for (const std::string& name : states_) {
      if (!variables_.contains(name)) continue;
      const Value first = variables_.at(name).value;
      const Id slot = graph.slot(first.size.terms());
      keep(slot, first.id);
      stateSlots_.emplace(name, Value{slot, first.size});
      const bool startsInfinite =
          std::isinf(graph.valueOf(first.id)) || (!graph[first.id].varies && isInfiniteProduct(first.id));
      program_.states.push_back({name, slot, !startsInfinite});
    }
    keep(lastStepSize_, stepSize_);
    program_.atStart = keepTallies(program_.x);
    finish(program_.start, {});
  }

  // -inf is not folded.
  bool isInfiniteProduct(Id id) const {
    const formula::Node node = graph[id];
    return node.op == Op::kMultiply &&
           (std::isinf(graph.valueOf(node.a)) || std::isinf(graph.valueOf(node.b)));
  }

  void requireFinite(Id id) {
    effects_.push_back(
        graph.insert({.op = Op::kRequireFinite, .terms = graph[id].terms, .a = id, .b = program_.live}));
  }

  void requireZero(Id number) { effects_.push_back(graph.insert({.op = Op::kRequireZero, .a = number})); }

  // A slot with the number, or with a vector's chosen coordinate; absent for anything else.
  Id probe(const Value& value) {
    if (!value.isNumber() && value.size != Size::vector(dimension)) return kAbsent;
    const Id slot = graph.slot(1);
    probes_.emplace_back(slot, graph.gather(value.id, {std::max(options_.probes.coordinate, 0)}));
    return slot;
  }

  void addProbes() {
    for (const auto& [name, variable] : variables_) {
      if (!variable.value.isNumber()) continue;
      program_.numbers.push_back(name);
      if (name == options_.probes.number) program_.probed = probe(variable.value);
    }
    if (options_.probes.coordinate < 0) return;
    for (const auto& [syntax, value] : evaluated_) {
      const bool isProduct =
          std::ranges::any_of(syntax->parts, [](const Syntax& part) { return part.joint == '@'; });
      const bool isShown = isProduct || syntax->form == Form::kName || syntax->form == Form::kFunction ||
                           syntax->form == Form::kIndexed;
      if (const Id slot = isShown ? probe(value) : kAbsent; slot != kAbsent) program_.shown[syntax] = slot;
    }
    for (const auto& [statement, execution] : executed_) {
      RuleProgram::Line& line = program_.lines[statement] = {probe({execution.active}), {}};
      for (const auto& [name, value] : execution.results) line.results.emplace_back(name, probe(value));
    }
  }

  // Whether the last line alone assigns `stored`, from what lasts, so that it can wait until it is asked for.
  bool canWaitForStored() const {
    const Statement& last = script_.statements.back();
    std::set<std::string> earlier;
    collectAssigned({script_.statements.begin(), script_.statements.end() - 1}, earlier);
    std::set<std::string> read;
    collectRead(last.value, read);
    return last.kind == Statement::kAssignment && !earlier.contains("stored") &&
           std::ranges::none_of(read, [&](const std::string& name) {
             return (earlier.contains(name) && name != "x" && !states_.contains(name)) ||
                    formula::isListed(name, "t f grad exactgrad gradk hess rand randn randint");
           });
  }

  void keepStates() {
    for (const auto& [name, first] : stateSlots_) {
      const Id last = variables_.at(name).value.id;
      if (last == first.id) continue;
      keep(first.id, last);
      if (std::ranges::find(program_.states, first.id, &RuleProgram::State::slot)->mustBeFinite)
        requireFinite(last);
    }
    const bool isHamiltonian = script_.called.contains("gradk") || method_.entryIn(methods()).isHamiltonian();
    if (isHamiltonian && stateSlots_.contains("p") && stateSlots_.at("p").size == Size::vector(dimension))
      program_.momentum = stateSlots_.at("p").id;
  }

  void compileStep() {
    evaluated_.clear();
    executed_.clear();
    begin(kStep);
    run(script_.statements);
    throwFirstFault();
    const Id x = pointFrom(variables_.at("x").value, "x");
    addProbes();
    const Derivatives f = program_.measuresEachStep ? exactAt(x) : Derivatives{};
    if (program_.measuresEachStep) {
      const Id value = keepMeasures(x, f, keeps_);
      requireZero(graph.insert(
          {.op = Op::kOutside, .a = value, .b = program_.windowOffset, .c = program_.windowSpan}));
    }
    const auto program = options_.isCheck ? nullptr : objective_.entryIn(objectives()).program;
    if (!program_.measuresEachStep || program == nullptr || !formula::exposesOverflow(*program(objective_)))
      requireFinite(x);
    keep(program_.x, x);
    keepStates();
    if (trialPoint_ != kAbsent && trialPoint_ != x && (problem_ || objective_.has("expression")))
      keep(program_.trialPoint = graph.slot(dimension), trialPoint_);
    for (const auto& [slot, value] : probes_) keep(slot, value);
    keeps_.push_back(graph.keep(time_, graph.add(time_, graph.number(1))));
    if (graph[stepSize_].varies) keep(lastStepSize_, stepSize_);
    program_.inEachStep = keepTallies(x);
    if (graph.valueOf(tallies_[kFault]) != 0) requireZero(tallies_[kFault]);

    const bool hasStored = variables_.contains("stored");
    if (hasStored && (!variables_.at("stored").value.isNumber() || variables_.at("stored").isPartial))
      refuse("stored must be a number that every step assigns.");
    const bool waits = hasStored && canWaitForStored();
    if (hasStored && !waits) keep(program_.storedInStep = graph.slot(1), variables_.at("stored").value.id);
    finish(program_.step, {});
    program_.lasting = {program_.x,
                        gradient_,
                        program_.f,
                        program_.value,
                        time_,
                        lastStepSize_,
                        program_.gradientTally,
                        program_.valueTally,
                        program_.windowOffset,
                        program_.windowSpan};
    for (const RuleProgram::State& state : program_.states) program_.lasting.push_back(state.slot);
    if (!waits) return;

    begin(kStored);
    for (const auto& [name, value] : stateSlots_) assign(name, value);
    program_.storedEnergy = evaluate(script_.statements.back().value).id;
    finish(program_.stored, {program_.storedEnergy});
  }

  enum Phase : std::uint8_t { kMeasure, kStart, kStep, kStored };

  RuleProgram& program_;
  const Settings& method_;
  Settings objective_, noise_;
  const RuleOptions& options_;
  bool inlines_;  // the objective's graph and constants, where the check sees only calls
  std::shared_ptr<const objective::CompiledProblem> problem_;
  Id gradient_, time_, lastStepSize_;  // slots
  Id stepSize_ = kAbsent;
  Id rows_ = kAbsent;
  std::map<Id, Derivatives> exact_;
  std::map<Purpose, Id> noiseDraws_;
  std::map<std::string, Id> constants_;
  std::map<const Json*, std::string> namesOfFields_;
  std::map<std::string, Value> stateSlots_;
  std::vector<std::pair<Id, Id>> probes_;

  // Of the order that is being compiled.
  int phase_ = kMeasure;
  std::vector<Id> effects_;
  std::vector<Id> valuedPoints_;
  Id trialPoint_ = kAbsent;
  RuleProgram::Counts counts_;
};

}  // namespace

const Parameter* parameterCalled(const Kind& kind, const std::string& word) {
  const auto found = std::ranges::find_if(kind.parameters, [&](const Parameter& parameter) {
    return parameter.name == word || parameter.symbol == word ||
           parameter.symbol == formula::utf8Of(formula::greekLetter(word));
  });
  return found == kind.parameters.end() ? nullptr : &*found;
}

std::string textOf(const Settings& method) {
  if (method.has("text")) return std::string(method.text("text"));
  return linesChosen(method.entryIn(methods()).text, [&](std::string_view name) {
    if (name == "penalty") return hasPenalty(method);
    return method.has(name) && (!method.child(name).json().is_boolean() || method.flag(name));
  });
}

std::shared_ptr<const RuleProgram> ruleProgramOf(const Settings& method, const RuleOptions& options) {
  std::string key = std::to_string(options.probes.coordinate) + (options.isCheck ? " check" : "") +
                    (options.hasNoise ? " f" : "") + (options.hasKineticNoise ? " k " : " ");
  // The graphs that are written into it may depend on the lanes.
  const Settings objective = method.root().child("objective");
  const auto programOf = options.isCheck ? nullptr : objective.entryIn(objectives()).program;
  for (const auto& part :
       {programOf != nullptr ? programOf(objective) : nullptr, kineticProgramOf(method, objective)})
    key += std::to_string(reinterpret_cast<std::uintptr_t>(part.get())) + ' ';
  key += options.probes.number;
  return method.remembered<RuleProgram>(key, [&] {
    const auto script = std::make_shared<const Script>(parse(textOf(method), Genre::kRule));
    Findings findings;
    std::shared_ptr<RuleProgram> program;
    const auto compile = [&](bool inlines) {
      findings = {};
      Compiler::untilSettled(findings, [&] {
        program = std::make_shared<RuleProgram>(script);
        RuleCompiler(*program, findings, method, options, inlines).compile();
      });
    };
    try {
      compile(!options.isCheck);
    } catch (const Error&) {
      if (options.isCheck) throw;
      compile(false);
    }
    program->fixedParameters = findings.fixedParameters;
    program->annotations = std::move(findings.annotations);
    return program;
  });
}

}  // namespace hdlab
