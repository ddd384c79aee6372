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

std::shared_ptr<const Program> programOf(std::string_view text, Variable variable, const Settings& owner,
                                         std::span<const Parameter> declared, Output output) {
  return owner.remembered<Program>((output == Output::kValue ? "value " : "error ") + std::string(text), [&] {
    const Formula formula = parse(text, variable);
    auto program = std::make_shared<Program>(compile(formula, owner.shape().dimension, output));
    for (const std::string& name : formula.parameters) {
      const auto field = std::ranges::find(declared, name, &Parameter::symbol);
      const bool isTyped = field == declared.end() || owner.has("parameters");
      program->graph.fields.push_back(
          &(isTyped ? owner.child("parameters").child(name) : owner.child(field->name)).json());
    }
    return program;
  });
}

Lanes valueAtOrigin(Function& function, Shape shape) {
  Block gradient = shape.block();
  Lanes value = shape.lanes();
  function.evaluate(shape.block(), gradient, &value);
  return value;
}

Lanes constantOf(std::string_view text, const Settings& owner, std::span<const Parameter> declared) {
  TapedFunction function(programOf(text, Variable::kNone, owner, declared), owner);
  return valueAtOrigin(function, owner.shape());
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

}  // namespace hdlab::formula
