#include "language/script/compiler.hpp"

#include <cmath>
#include <utility>

namespace hdlab::script {
namespace {

constexpr int kMostCompilations = 12;
constexpr int kMostNodes = 50'000;
constexpr int kMostStatementsRun = 20'000;
// A rule's `for` of up to so many turns is written out, so that its counter is a constant.
constexpr int kMostTurnsWrittenOut = 16;

// Ends a compilation at once.
struct BeyondLimit {
  Error error;
};

}  // namespace

void Compiler::untilSettled(Findings& findings, const std::function<void()>& compile) {
  for (int count = 0; count < kMostCompilations; ++count) {
    findings.haveGrown = false;
    findings.annotations = {};
    try {
      compile();
      if (!findings.haveGrown) return;
    } catch (BeyondLimit& limit) {
      throw Error(std::move(limit.error));
    } catch (const formula::TooLarge&) {
      throw Error{
          "With its gradient, this is too large to hold in memory. The limit is 30 million numbers in all.",
          0};
    } catch (const Error&) {
      if (!findings.haveGrown) throw;
    }
  }
  throw Error{"The shapes of the states cannot be worked out. Give each its shape, as in state v = zeros(n).",
              0};
}

void Compiler::attempt(const std::function<void()>& work) {
  const auto before = std::tuple(active, depth_, loops_, turn_);
  try {
    work();
  } catch (const formula::TooLarge&) {
    throw BeyondLimit{
        {"Up to here, the values are too large to hold in memory. The limit is 30 million numbers in all.",
         position}};
  } catch (const Error& error) {
    if (!fault_) fault_ = error;
    std::tie(active, depth_, loops_, turn_) = before;
  }
}

void Compiler::throwFirstFault() const {
  if (fault_) throw Error(*fault_);
}

void Compiler::run(std::span<const Statement> statements) {
  for (const Statement& statement : statements) {
    position = statement.position;
    if (graph.size() > kMostNodes || ++statementsRun_ > kMostStatementsRun)
      throw BeyondLimit{
          {"With its for loops written out, the text is longer than the limit of 20,000 lines or 50,000 "
           "operations.",
           position}};
    attempt([&] { execute(statement); });
  }
}

// A name that a written-out turn assigns first may have another shape in the next turn.
std::string Compiler::sizeKeyOf(const std::string& name) const {
  const auto local = turnOfLocal_.find(name);
  return local == turnOfLocal_.end() ? name : name + local->second;
}

bool Compiler::widen(Value& value, Size size) {
  if (value.state == nullptr || !value.isNumber()) return false;
  value.size = findings_.sizes[*value.state] = size;
  findings_.haveGrown = true;
  return true;
}

Value Compiler::assign(const std::string& name, Value value) {
  const auto [known, isNew] = findings_.sizes.try_emplace(sizeKeyOf(name), value.size);
  Size& size = known->second;
  if (size != value.size && size.rank == Size::kNumber) {
    size = value.size;
    findings_.haveGrown = true;
  } else if (size != value.size && !value.isNumber()) {
    refuse(name + " is " + size.text() + ", and cannot become " + value.size.text() +
           ". A name has one shape.");
  }
  // A loop carries its numbers along only once it knows of them.
  findings_.haveGrown |= isNew && loops_ > 0;
  value = {value.id, size};
  variables_.insert_or_assign(name, Variable{value});
  return value;
}

void Compiler::execute(const Statement& statement) {
  Execution execution{active};
  const std::string& name = statement.name();
  switch (statement.kind) {
    case Statement::kIf: return branch(statement);
    case Statement::kState:
      if (variables_.contains(name))
        refuse(name +
               " already has a value here. A state is declared once, before the lines that assign it.");
      states_.insert(name);
      findings_.annotations.sizes[&statement.target] = assign(name, stateNamed(statement)).size;
      return;
    case Statement::kAssignment: {
      Value value = evaluate(statement.value);
      execution.results.emplace_back(name, value);
      if (statement.target.form != Form::kName) {
        Value whole = evaluate(statement.target.parts[0]);
        position = statement.target.position;
        const Selection part = partOf(whole, statement.target);
        value = withPut(whole, part, value);
      }
      findings_.annotations.sizes[&statement.target] = assign(name, value).size;
      break;
    }
    default:
      statement.kind == Statement::kFor ? countThrough(statement)
                                        : loop(statement, [&] { return test(statement.value); }, [] {});
      std::set<std::string> names;
      collectAssigned(statement.body, names);
      for (const std::string& assigned : names) {
        if (variables_.contains(assigned))
          execution.results.emplace_back(assigned, variables_.at(assigned).value);
      }
  }
  executed_.insert_or_assign(&statement, std::move(execution));
}

Id Compiler::test(const Syntax& syntax) {
  const Value value = evaluate(syntax);
  position = syntax.position;
  if (!value.isNumber())
    refuse("A test must be a number, not " + value.size.text() +
           ". Reduce it with norm, max or min, or write where(test, a, b) for each entry.");
  return truthOf(value.id);
}

void Compiler::branch(const Statement& statement) {
  const Id holds = test(statement.value);
  executed_.insert_or_assign(&statement, Execution{active, {{"", {holds}}}});
  Variables taken = variables_;
  onlyWhere({holds}, [&] { run(statement.body); });
  taken.swap(variables_);
  onlyWhere(each(Op::kEqual, {holds}, number(0)), [&] { run(statement.otherwise); });

  const Variable undefined{{graph.divide(graph.number(0), graph.number(0))}, true};
  for (const auto& [name, variable] : taken) variables_.try_emplace(name, undefined);
  for (auto& [name, other] : variables_) {
    const Variable& own = taken.contains(name) ? taken.at(name) : undefined;
    other = {{graph.where(holds, own.value.id, other.value.id),
              own.value.isNumber() ? other.value.size : own.value.size},
             own.isPartial || other.isPartial};
  }
}

void Compiler::countThrough(const Statement& statement) {
  const std::string& name = statement.name();
  const Value from = evaluate(statement.value.parts[0]);
  const Value to = evaluate(statement.value.parts[1]);
  if (!from.isNumber() || !to.isNumber()) refuse("The ends of a range must be numbers.");
  const bool isProblem = script_.genre == Genre::kProblem;
  const double first = isProblem ? known(from, "The start of a for loop") : graph.valueOf(from.id);
  const double last = isProblem ? known(to, "The end of a for loop") : graph.valueOf(to.id);
  if (!isProblem && !(last - first < kMostTurnsWrittenOut)) {
    assign(name, from);
    const auto counter = [&] { return variables_.at(name).value; };
    loop(
        statement, [&] { return graph.apply(Op::kLessOrEqual, counter().id, to.id); },
        [&] { assign(name, each(Op::kAdd, counter(), number(1))); });
    variables_.at(name).isPartial = true;
    return;
  }

  std::set<std::string> locals{name};
  collectAssigned(statement.body, locals);
  std::erase_if(locals, [&](const std::string& local) {
    return variables_.contains(local) && !variables_.at(local).isPartial;
  });
  const auto outer = std::pair(turn_, turnOfLocal_);
  for (int turn = 0; first + turn <= last && !statement.body.empty(); ++turn) {
    turn_ = outer.first + '#' + std::to_string(turn);
    for (const std::string& local : locals)
      turnOfLocal_[local] = '@' + std::to_string(statement.position) + turn_;
    assign(name, number(first + turn));
    run(statement.body);
    for (const std::string& local : locals) {
      if (variables_.contains(local)) variables_.at(local).isPartial = true;
    }
  }
  std::tie(turn_, turnOfLocal_) = outer;
}

// The body runs once more than any run needs, with none active, so what it computes holds after the loop too.
void Compiler::loop(const Statement& statement, const std::function<Id()>& goesOn,
                    const std::function<void()>& endTurn) {
  const auto carry = [&](Id first, int terms) {
    const Id slot = graph.slot(terms);
    keeps_.push_back(graph.keep(slot, first));
    return slot;
  };
  std::set<std::string> names;
  collectAssigned(statement.body, names);
  if (statement.kind == Statement::kFor) names.insert(statement.name());
  for (const std::string& name : names) {
    const auto size = findings_.sizes.find(sizeKeyOf(name));
    if (size != findings_.sizes.end())
      variables_.try_emplace(name,
                             Variable{{graph.divide(graph.number(0), graph.number(0)), size->second}, true});
    if (!variables_.contains(name)) continue;
    Value& value = variables_.at(name).value;
    value.id = carry(value.id, value.size.terms());
  }
  for (Id& tally : tallies_) tally = carry(tally, 1);
  const auto carriedTallies = tallies_;
  const Variables carried = variables_;
  const Id going = carry(active, 1);
  const Id outer = std::exchange(active, going);
  const Id start = graph.insert({.op = Op::kLoop, .detail = graph.size()});
  ++depth_;
  ++loops_;

  active = graph.multiply(going, goesOn());
  tallies_[kTurns] = graph.add(tallies_[kTurns], active);
  position = statement.position;
  const Id isOver = graph.apply(Op::kLess, graph.number(kMostTurns), tallies_[kTurns]);
  failWhere(isOver, "The loop did not end within 10,000 turns in one step.");
  const Id now = active = graph.where(isOver, graph.number(0), active);
  run(statement.body);
  endTurn();

  for (const std::string& name : names) {
    if (!carried.contains(name)) continue;
    const Value& before = carried.at(name).value;
    const Value& after = variables_.at(name).value;
    if (before.size == after.size)
      keeps_.push_back(graph.keep(before.id, graph.where(now, after.id, before.id)));
  }
  for (std::size_t at = 0; at < kTallies; ++at)
    keeps_.push_back(graph.keep(carriedTallies.at(at), tallies_.at(at)));
  keeps_.push_back(graph.keep(going, now));
  repeats_.push_back(start);
  repeats_.push_back(graph.insert({.op = Op::kRepeat, .a = now, .detail = start}));

  for (auto& [name, variable] : variables_)
    variable = carried.contains(name) ? carried.at(name) : Variable{variable.value, true};
  tallies_ = carriedTallies;
  active = outer;
  --depth_;
  --loops_;
}

}  // namespace hdlab::script
