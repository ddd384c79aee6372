// Powers and norms, written out in the graph's operations.
#pragma once

#include <optional>

#include "language/graph.hpp"
#include "language/syntax.hpp"

namespace hdlab::formula {

// (-1)^e, where e is written as a fraction of whole numbers whose denominator is odd in lowest terms.
std::optional<double> signOfOddRoot(const Syntax& exponent, int dimension);

// base^exponent. For a negative base that is `sign` |base|^exponent; without one, the exponent must be whole.
Id raise(Graph& graph, Id base, Id exponent, std::optional<double> sign = {});

// ‖vector‖_q, safe from overflow and underflow, with slope 0 at 0.
Id normOf(Graph& graph, Id vector, Id q);

}  // namespace hdlab::formula
