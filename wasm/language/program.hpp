#pragma once

#include <optional>

#include "language/functions.hpp"
#include "language/order.hpp"
#include "language/syntax.hpp"

namespace hdlab::formula {

// A piece of the text that a message about overflow may name, and the nodes [first, end) that it added.
struct Part {
  Id first;
  Id end;
  Growth growth;
  std::string excerpt;
};

// A function's value and gradient in one dimension.
struct Program {
  explicit Program(Graph empty, int dimension) : graph(std::move(empty)), point(graph.slot(dimension)) {}

  int dimension() const { return graph[point].terms; }
  // The order that gives the gradient, and the value too if it is wanted.
  const Order& order(bool withValue) const;

  Graph graph;
  Id point;  // the first slot
  Id value = kAbsent;
  Id gradient = kAbsent;
  int typedNodes = 0;            // those before the gradient's
  std::vector<Part> parts = {};  // inner ones first

 private:
  mutable std::array<std::optional<Order>, 2> orders_;
};

// What a program's `value` is. The rounding error is a first-order bound for the formula's own value.
enum class Output : std::uint8_t { kValue, kRoundingError };

// Throws an Error.
Program compile(const Formula& formula, int dimension, Output output = Output::kValue);

struct Derivatives {
  Id value;
  Id gradient;
};

// Adds the nodes of the gradient of `value` in the kCoordinate nodes of `point`.
Derivatives differentiate(Graph& graph, Id point, Id value, Output output = Output::kValue);

// Writes a program into another graph, at the point x.
Derivatives inlined(const Program& program, Graph& graph, Id x);

// True if the value cannot be finite unless every coordinate is.
bool exposesOverflow(const Program& program);

// Names the part in which this node overflowed, and what to write instead. It is "" where the value itself
// has simply grown too large, as a polynomial's does.
std::string describeOverflow(const Program& program, Id node);

// Tells such a description from a fault of the domain.
bool isOverflow(std::string_view fault);

// Rough nanoseconds for one run to go once through an order.
double costOf(const Order& order);
// The same for one node.
double costOf(const Graph& graph, Id id);

}  // namespace hdlab::formula
