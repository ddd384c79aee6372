#pragma once

#include "formula/graph.hpp"
#include "formula/syntax.hpp"

namespace hdlab::formula {

// scale · factor, where the scale is the same for all terms and at every point.
struct Scaled {
  Id scale = kAbsent;
  Id factor = kAbsent;
};

// What the terms of one kCoordinate node add to the gradient.
struct Share {
  Id coordinates;
  Scaled slope;
};

// A formula's value and gradient in one dimension.
struct Program {
  Graph graph;
  Id value = kAbsent;
  int typedNodes = 0;  // those before the gradient's
  std::vector<Share> gradient = {};
};

// What a program's `value` is. The rounding error is a first-order bound for the formula's own value.
enum class Output : std::uint8_t { kValue, kRoundingError };

// Throws an Error.
Program compile(const Formula& formula, int dimension, Output output = Output::kValue);

// True if the value cannot be finite unless every coordinate is.
bool exposesOverflow(const Program& program, int dimension);

// Adds the gradient's nodes to a program that has its value.
void differentiate(Program& program, Output output);

}  // namespace hdlab::formula
