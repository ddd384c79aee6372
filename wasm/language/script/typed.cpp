#include "language/script/typed.hpp"

#include "language/script/expressions.hpp"
#include "language/script/functions.hpp"
#include "schema/refusal.hpp"

namespace hdlab::script {

const Json* parameterNamed(const Settings& owner, const std::string& name) {
  if (!owner.has("parameters")) return nullptr;
  const Settings parameters = owner.child("parameters");
  // Keyboards have a sign for micro, which the text reads as the Greek letter.
  const std::string key = name == "μ" && !parameters.has(name) ? "\u00b5" : name;
  return parameters.has(key) ? &parameters.child(key).json() : nullptr;
}

void refuseUnknownName(const Script& script, const std::string& name) {
  const FreeName& free = *std::ranges::find(script.freeNames, name, &FreeName::name);
  if (free.isAlwaysBeforeBracket) throw unknownFunction(name, free.position, script.genre);
  if (formula::isListed(name, "t eps steps"))
    throw Error{name + " has a meaning only in a rule. Choose another name.", free.position};
  if (name == "T")
    throw Error{"T has no value. Write A' for a transpose, and steps for the number of steps.",
                free.position};
  const Function* function = functionNamed(name, script.genre);
  if (function == nullptr || function->scope != Function::kRules) throw MissingParameter{name};
  throw Error{name + " is a function. Write " + name + "(" +
                  (name == "k" ? "p), or t for the number of steps done so far."
                               : std::string(function->arguments) + ")."),
              free.position};
}

void refusingFaults(const Settings& owner, const std::string& path, const std::function<void()>& work) {
  for (const char* name : {"t", "n", "eps", "ε", "steps", "x", "e", "pi"}) {
    if (parameterNamed(owner, name) != nullptr)
      throw Refusal(path + ".parameters." + name, std::string("cannot be a parameter, because ") + name +
                                                      " is given. Choose another name.");
  }
  try {
    work();
  } catch (const Error& error) {
    throw Refusal(path + ".text", located(owner.text("text"), error));
  } catch (const MissingParameter& missing) {
    throw Refusal(path + ".parameters." + missing.name, "is missing. The text never assigns " + missing.name +
                                                            ", so it is a parameter and needs a number.");
  }
}

}  // namespace hdlab::script
