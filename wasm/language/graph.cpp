#include "language/graph.hpp"

#include <algorithm>
#include <cmath>

#include "language/instruction.hpp"
#include "language/syntax.hpp"

namespace hdlab::formula {

void Graph::reserve(double terms) {
  reserved_ += terms * width_;
  if (reserved_ <= kMostNumbers) return;
  throw Error{"With its sums expanded in this dimension, the formula is larger than the limit of " +
                  std::to_string(static_cast<int>(kMostNumbers / width_)) + " operations.",
              0};
}

double Graph::valueOf(Id id) const {
  const Node& node = nodes_[id];
  return node.op == Op::kConstant && node.terms == 1 ? node.table->front() : kNaN;
}

Id Graph::insert(Node node) {
  const auto [place, isNew] =
      known_.try_emplace({static_cast<int>(node.op), node.terms, node.a, node.b, node.c, node.detail,
                          reinterpret_cast<std::intptr_t>(node.map)},
                         size());
  if (!isNew) return place->second;
  reserve(node.terms);
  for (const Id operand : {node.a, node.b}) node.varies |= operand != kAbsent && nodes_[operand].varies;
  nodes_.push_back(node);
  return place->second;
}

Id Graph::constant(Table terms) {
  const int count = static_cast<int>(terms.size());
  reserve(count);
  const auto [place, isNew] = constants_.try_emplace(std::move(terms), size());
  if (isNew) nodes_.push_back({.op = Op::kConstant, .terms = count, .table = &place->first});
  return place->second;
}

const Indices* Graph::keep(Indices map) { return &maps_.try_emplace(std::move(map)).first->first; }

Id Graph::coordinates(Indices indices) {
  if (std::count(indices.begin(), indices.end(), indices[0]) == std::ssize(indices)) indices.resize(1);
  const int terms = static_cast<int>(indices.size());
  return insert({.op = Op::kCoordinate, .terms = terms, .map = keep(std::move(indices)), .varies = true});
}

// With the tape's own kernels. What is not finite is left to the tape, which can say why.
Id Graph::fold(Op op, Id a, Id b) {
  const int terms = std::max(nodes_[a].terms, nodes_[b].terms);
  std::array<Table, 2> operands{*nodes_[a].table, *nodes_[b].table};
  Table result(terms + 1);
  Table twin(terms + 1);
  Instruction instruction{.out = result.data(), .size = terms, .twin = twin.data()};
  for (int side = 0; side < 2; ++side) {
    Table& operand = operands[side];
    const int mask = operand.size() == 1 ? 1 : -1;
    operand.push_back(operand.back());
    instruction.in[side] = {operand.data(), mask};
  }
  kernelOf(op)(instruction);
  result.pop_back();
  const bool finite = std::all_of(result.begin(), result.end(), [](double v) { return std::isfinite(v); });
  return finite ? constant(std::move(result)) : kAbsent;
}

Id Graph::apply(Op op, Id a, Id b) {
  const Id second = b == kAbsent ? a : b;
  if (nodes_[a].op == Op::kConstant && nodes_[second].op == Op::kConstant) {
    if (const Id folded = fold(op, a, second); folded != kAbsent) return folded;
  }
  int exponent = 0;
  if (op == Op::kDivide && std::frexp(valueOf(b), &exponent) == 0.5 && std::isnormal(valueOf(b))) {
    return multiply(a, number(1 / valueOf(b)));
  }
  if (op == Op::kMultiply && valueOf(a) == 1) return b;
  if (op == Op::kMultiply && valueOf(b) == 1) return a;
  if ((op == Op::kAdd || op == Op::kMultiply) && b < a) std::swap(a, b);
  const int terms = std::max(nodes_[a].terms, nodes_[b == kAbsent ? a : b].terms);
  return insert({.op = op, .terms = terms, .a = a, .b = b});
}

Id Graph::withSlope(Id argument, Id value, Id slope) {
  if (!nodes_[argument].varies) return value;
  return insert({.op = Op::kWithSlope, .terms = nodes_[value].terms, .a = argument, .b = value, .c = slope});
}

Id Graph::reduce(Op op, Id a, int terms) {
  if (nodes_[a].terms == 1) return op == Op::kSum ? multiply(a, number(terms)) : a;
  return insert({.op = op, .a = a, .detail = terms});
}

Id Graph::gather(Id a, const Indices& map) {
  const Node source = nodes_[a];
  if (source.terms == 1) return a;
  if (source.op != Op::kConstant) return regroup(Op::kGather, a, map, static_cast<int>(map.size()));
  Table picked;
  picked.reserve(map.size());
  for (const int index : map) picked.push_back((*source.table)[index]);
  return constant(std::move(picked));
}

Id Graph::regroup(Op op, Id a, const Indices& map, int terms) {
  if (op == Op::kScatter && terms == 1) return reduce(Op::kSum, a, static_cast<int>(map.size()));
  return insert({.op = op, .terms = terms, .a = a, .map = keep(map)});
}

}  // namespace hdlab::formula
