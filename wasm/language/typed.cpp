#include "language/typed.hpp"

#include "schema/refusal.hpp"

namespace hdlab::formula {
namespace {

bool canNameParameter(const std::string& name, Variable variable) {
  try {
    const Syntax root = parse(name, variable).root;
    return root.form == Form::kParameter && root.text == name;
  } catch (const Error&) {
    return false;
  }
}

void checkParameters(const Formula& formula, const Settings& owner, const std::string& path) {
  const auto given = owner.has("parameters") ? owner.child("parameters").names() : std::vector<std::string>();
  const std::string field = path + ".parameters.";
  for (const std::string& name : given) {
    if (canNameParameter(name, formula.variable)) continue;
    throw Refusal(field + name, "cannot name a parameter. Use one letter other than a coordinate, n or e.");
  }
  for (const std::string& name : formula.parameters) {
    if (std::find(given.begin(), given.end(), name) != given.end()) continue;
    throw Refusal(field + name, "is missing. The formula's parameter " + name + " needs a number.");
  }
}

}  // namespace

std::unique_ptr<Tape> tapeOf(std::string_view text, Variable variable, const Settings& owner,
                             std::span<const Parameter> declared, Output output) {
  const Formula formula = parse(text, variable);
  std::vector<Lanes> parameters;
  parameters.reserve(formula.parameters.size());
  for (const std::string& name : formula.parameters) {
    const auto field = std::ranges::find(declared, name, &Parameter::symbol);
    parameters.push_back(field == declared.end() || owner.has("parameters")
                             ? owner.child("parameters").lanes(name)
                             : owner.lanes(field->name));
  }
  return std::make_unique<Tape>(compile(formula, owner.shape().dimension, output), owner.shape(), parameters);
}

Lanes valueAtOrigin(Tape& tape, Shape shape) {
  Block gradient = shape.block();
  Lanes value = shape.lanes();
  tape.evaluate(shape.block(), gradient, &value);
  return value;
}

Lanes constantOf(std::string_view text, const Settings& owner, std::span<const Parameter> declared) {
  return valueAtOrigin(*tapeOf(text, Variable::kNone, owner, declared), owner.shape());
}

void check(const Settings& owner, std::string_view field, Variable variable, const std::string& path) {
  try {
    const Formula formula =
        (variable == Variable::kNone ? parse : parseFunction)(owner.text(field), variable);
    compile(formula, owner.shape().dimension);
    checkParameters(formula, owner, path);
  } catch (const Error& error) {
    throw Refusal(path + "." + std::string(field),
                  "at character " + std::to_string(error.position + 1) + ": " + error.message);
  }
}

double costOf(std::string_view text, Variable variable, int dimension) {
  constexpr double kArithmetic = 0.2;
  constexpr double kElementary = 4;
  const Graph graph = compile(parse(text, variable), dimension).graph;
  double total = 0;
  for (Id id = 0; id < graph.size(); ++id) {
    const Node node = graph[id];
    const bool elementary = node.op >= Op::kExp && node.op <= Op::kSignedPower;
    if (node.varies) total += node.terms * (elementary ? kElementary : kArithmetic);
  }
  return total / dimension;
}

}  // namespace hdlab::formula
