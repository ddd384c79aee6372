// A formula in one dimension, as a graph in which equal subexpressions are one node and constants are
// folded. A node inside a sum stands for all of that sum's terms at once, so the number of nodes does not
// grow with the dimension. Operands come before the nodes that use them.
#pragma once

#include <array>
#include <map>
#include <vector>

#include "language/op.hpp"

namespace hdlab::formula {

using Id = int;
using Indices = std::vector<int>;
using Table = std::vector<double>;

inline constexpr Id kAbsent = -1;
// Terms of all nodes together, times the runs that are stepped at once.
inline constexpr double kMostNumbers = 3e7;

struct Node {
  Op op;
  int terms = 1;
  Id a = kAbsent;
  Id b = kAbsent;
  Id c = kAbsent;
  int detail = 0;  // a parameter's place, or the number of terms that a sum takes in
  const Indices* map = nullptr;
  const Table* table = nullptr;  // a constant's terms
  bool varies = false;           // with the coordinates
};

class Graph {
 public:
  // `width` is that of the widest block that the graph will step.
  explicit Graph(int width) : width_(width) {}
  Graph(Graph&&) = default;

  Node operator[](Id id) const { return nodes_[id]; }
  int size() const { return static_cast<int>(nodes_.size()); }
  // The value of a constant with one term, else NaN.
  double valueOf(Id id) const;

  Id number(double value) { return constant({value}); }
  Id constant(Table terms);
  Id parameter(int place) { return insert({.op = Op::kParameter, .detail = place}); }
  Id coordinates(Indices indices);

  Id apply(Op op, Id a, Id b = kAbsent);
  Id add(Id a, Id b) { return apply(Op::kAdd, a, b); }
  Id subtract(Id a, Id b) { return apply(Op::kSubtract, a, b); }
  Id multiply(Id a, Id b) { return apply(Op::kMultiply, a, b); }
  Id divide(Id a, Id b) { return apply(Op::kDivide, a, b); }
  Id withSlope(Id argument, Id value, Id slope);

  // kSum or kLargest of `terms` terms.
  Id reduce(Op op, Id a, int terms);
  Id gather(Id a, const Indices& map);
  // kScatter, kProduct or kOthers, giving `terms` terms.
  Id regroup(Op op, Id a, const Indices& map, int terms);

  // Counts so many terms towards kMostNumbers. Throws an Error.
  void reserve(double terms);

 private:
  Id insert(Node node);
  Id fold(Op op, Id a, Id b);
  const Indices* keep(Indices map);

  int width_;
  double reserved_ = 0;
  std::vector<Node> nodes_;
  std::map<std::array<std::intptr_t, 7>, Id> known_;
  std::map<Table, Id> constants_;
  std::map<Indices, Id> maps_;
};

}  // namespace hdlab::formula
