// Functions whose gradients are written out by hand, as graphs. One power serves the value and the gradient,
// where a formula with a parameter in its exponent would take two.
#pragma once

#include <memory>

#include "language/taped_function.hpp"

namespace hdlab::formula {

// `write` gets the graph and the whole point, and gives the value and the gradient.
template <class Write>
std::shared_ptr<const Program> programWritten(const Settings& owner, const char* name, Write write) {
  return owner.remembered<Program>(name, [&] {
    auto program = std::make_shared<Program>(Graph(0), owner.shape().dimension);
    const Derivatives found =
        write(program->graph, program->graph.coordinates(program->point, consecutive(program->dimension())));
    program->value = found.value;
    program->gradient = found.gradient;
    return program;
  });
}

inline Id fieldOf(Graph& g, const Settings& owner, std::string_view name) {
  return g.field(owner.child(name).json());
}

// The a with 1/a + 1/m = 1.
inline Id conjugateExponent(Graph& g, Id m) { return g.divide(m, g.subtract(m, g.number(1))); }

// Σ |xᵢ|^m / m
inline Derivatives powerSum(Graph& g, Id x, Id m) {
  const Id slope = g.valueOf(m) == 2 ? x : g.apply(Op::kSignedPower, x, g.subtract(m, g.number(1)));
  return {g.multiply(g.sum(g.multiply(slope, x)), g.divide(g.number(1), m)), slope};
}

// The same with the `power` of the settings.
inline std::shared_ptr<const Program> powerSumOf(const Settings& owner) {
  return programWritten(owner, "power sum",
                        [&](Graph& g, Id x) { return powerSum(g, x, fieldOf(g, owner, "power")); });
}

template <auto program>
std::unique_ptr<Function> functionOf(const Settings& owner) {
  return std::make_unique<TapedFunction>(program(owner), owner);
}

}  // namespace hdlab::formula
