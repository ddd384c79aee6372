// Functions whose gradients are written out by hand, as graphs. One power serves the value and the gradient,
// where a formula with a parameter in its exponent would take two.
#pragma once

#include <memory>

#include "language/taped_function.hpp"

namespace hdlab::formula {

// `write` gets the graph and the whole point, and gives the value and the gradient.
template <class Write>
std::shared_ptr<const Program> programWritten(const Settings& owner, const std::string& name, Write write) {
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

// sign(x) |x|^(m - 1). Where m is known to be 2, 3 or 4, that is arithmetic with the bits of the power's
// kernel.
inline Id powerSlope(Graph& g, Id x, Id m) {
  const double known = g.valueOf(m);
  if (known == 2 || known == 3) return known == 2 ? x : g.multiply(g.apply(Op::kAbs, x), x);
  return known == 4 ? g.multiply(g.multiply(x, x), x)
                    : g.apply(Op::kSignedPower, x, g.subtract(m, g.number(1)));
}

// A program of the settings' `power`, which is a constant in it if that is 2, 3 or 4 in all lanes.
template <class Write>
std::shared_ptr<const Program> programOfPower(const Settings& owner, Write write) {
  const Lanes powers = owner.lanes("power");
  const double m = powers[0];
  const bool isPlain = (m == 2 || m == 3 || m == 4) && (powers == m).all();
  return programWritten(
      owner, "power " + std::to_string(isPlain ? static_cast<int>(m) : 0),
      [&](Graph& g, Id x) { return write(g, x, isPlain ? g.number(m) : fieldOf(g, owner, "power")); });
}

// Σ |xᵢ|^m / m
inline Derivatives powerSum(Graph& g, Id x, Id m) {
  const Id slope = powerSlope(g, x, m);
  return {g.multiply(g.sum(g.multiply(slope, x)), g.divide(g.number(1), m)), slope};
}

// The same with the `power` of the settings.
inline std::shared_ptr<const Program> powerSumOf(const Settings& owner) {
  return programOfPower(owner, powerSum);
}

template <auto program>
std::unique_ptr<Function> functionOf(const Settings& owner) {
  return std::make_unique<TapedFunction>(program(owner), owner);
}

}  // namespace hdlab::formula
