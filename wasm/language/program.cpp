#include "language/program.hpp"

namespace hdlab::formula {

const Order& Program::order(bool withValue) const {
  std::optional<Order>& order = orders_.at(withValue ? 1 : 0);
  return order ? *order : order.emplace(graph, std::array{gradient, withValue ? value : gradient});
}

Derivatives inlined(const Program& program, Graph& graph, Id x) {
  Importer import(program.graph, graph);
  import.known[program.point] = x;
  const Id value = import(program.value);
  return {value, import(program.gradient)};
}

double costOf(const Graph& graph, Id id) {
  constexpr double kArithmetic = 0.2;
  constexpr double kElementary = 4;
  const Node node = graph[id];
  if (node.op >= Op::kExp && node.op <= Op::kSignedPower) return kElementary * node.terms;
  if (node.op == Op::kTimes || node.op == Op::kTransposedTimes)
    return 0.3 * graph[node.a].terms * node.detail;
  if (node.op == Op::kSolve) return 0.3 * node.detail * (graph[node.a].terms + 3.0 * node.terms) + 300;
  if (node.op >= Op::kEigenvalue && node.op <= Op::kPolarSlope) {
    const double terms = graph[node.a].terms;
    const double side = std::min<double>(node.detail, terms / node.detail);
    return (node.op == Op::kEigenvalue ? 1 : node.op == Op::kEigenvector ? 5 : 40) * terms * side + 1000;
  }
  return node.op == Op::kCall ? kElementary * node.terms
                              : kArithmetic * (node.op == Op::kAddAt ? graph[node.a].terms : node.terms);
}

double costOf(const Order& order) {
  double total = 0;
  for (const Id id : order.nodes) total += costOf(*order.graph, id);
  return total;
}

}  // namespace hdlab::formula
