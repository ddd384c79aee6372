#pragma once

#include "language/functions.hpp"
#include "language/graph.hpp"
#include "language/syntax.hpp"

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

// A piece of the text that a message about overflow may name, and the nodes [first, end) that it added.
struct Part {
  Id first;
  Id end;
  Growth growth;
  std::string excerpt;
};

// A formula's value and gradient in one dimension.
struct Program {
  Graph graph;
  Id value = kAbsent;
  int typedNodes = 0;  // those before the gradient's
  std::vector<Share> gradient = {};
  std::vector<Part> parts = {};  // inner ones first
};

// What a program's `value` is. The rounding error is a first-order bound for the formula's own value.
enum class Output : std::uint8_t { kValue, kRoundingError };

// Throws an Error.
Program compile(const Formula& formula, int dimension, Output output = Output::kValue);

// True if the value cannot be finite unless every coordinate is.
bool exposesOverflow(const Program& program, int dimension);

// Names the part in which this node overflowed, and what to write instead. It is "" where the value itself
// has simply grown too large, as a polynomial's does.
std::string describeOverflow(const Program& program, Id node);

// Tells such a description from a fault of the domain.
bool isOverflow(std::string_view fault);

// Adds the gradient's nodes to a program that has its value.
void differentiate(Program& program, Output output);

}  // namespace hdlab::formula
