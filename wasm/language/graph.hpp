// A formula or a text in one dimension, as a graph in which equal subexpressions are one node and constants
// are folded. A node stands for all the terms of a sum or the entries of a matrix at once, so the number of
// nodes does not grow with the dimension. Operands come before the nodes that use them.
#pragma once

#include <array>
#include <map>
#include <memory>
#include <vector>

#include "language/op.hpp"
#include "schema/json.hpp"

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
  int detail = 0;  // a parameter's place, the number of terms that a sum takes in, or as op.hpp says
  const Indices* map = nullptr;
  const Table* table = nullptr;  // a constant's terms
  bool varies = false;           // from one evaluation or step to the next
};

// Thrown when a graph passes kMostNumbers.
struct TooLarge {
  int mostTerms;
};

// 0, 1, …, count - 1, moved up by `first`.
Indices consecutive(int count, int first = 0);
bool isConsecutive(const Indices& map);

class Graph {
 public:
  // `width` is that of the widest block that the graph will step, or 0 for no limit on its size. Constants
  // of more than `mostFolded` terms are left to a tape.
  explicit Graph(int width, int mostFolded = static_cast<int>(kMostNumbers))
      : width_(width), mostFolded_(mostFolded) {}
  Graph(Graph&&) = default;

  Node operator[](Id id) const { return nodes_[id]; }
  int size() const { return static_cast<int>(nodes_.size()); }
  // The value of a constant with one term, else NaN.
  double valueOf(Id id) const;
  // The node that holds this one's numbers, and those that hold its operands'.
  Id resolved(Id id) const;
  std::array<Id, 3> operandsOf(Id id) const;

  Id number(double value) { return constant({value}); }
  Id constant(Table terms);
  // A constant that other graphs hold too.
  Id shared(std::shared_ptr<const Table> terms);
  // The constant of another graph.
  Id constantOf(const Graph& other, Id id);
  Id parameter(int place) { return insert({.op = Op::kParameter, .detail = place}); }
  // The parameter that is this number of a document.
  Id field(const Json& number);
  Id slot(int terms);
  Id coordinates(Id point, Indices indices);

  Id apply(Op op, Id a, Id b = kAbsent);
  Id add(Id a, Id b) { return apply(Op::kAdd, a, b); }
  Id subtract(Id a, Id b) { return apply(Op::kSubtract, a, b); }
  Id multiply(Id a, Id b) { return apply(Op::kMultiply, a, b); }
  Id divide(Id a, Id b) { return apply(Op::kDivide, a, b); }
  Id where(Id test, Id a, Id b);
  // A node of `terms` terms, where `a` may have one that stands for them all.
  Id filled(Id a, int terms);
  Id withSlope(Id argument, Id value, Id slope);

  // kSum or kLargest of `terms` terms.
  Id reduce(Op op, Id a, int terms);
  Id sum(Id a) { return reduce(Op::kSum, a, nodes_[a].terms); }
  Id gather(Id a, const Indices& map);
  // kScatter, kProduct or kOthers, giving `terms` terms.
  Id regroup(Op op, Id a, const Indices& map, int terms);
  // `base`, which may be absent, with `a` added at the places `map` among its `terms`.
  Id addAt(Id base, Id a, const Indices& map, int terms);
  // The transpose of a matrix of `rows` rows and `columns` columns.
  Id transposed(Id a, int rows, int columns);
  // a b, or aᵀ b, of `rows` rows and `columns` columns, with `inner` terms in each sum.
  Id times(Op op, Id a, Id b, int rows, int inner, int columns, Id active = kAbsent);
  Id keep(Id slot, Id value);
  // Takes a node as it is. Its map may be another graph's.
  Id insert(Node node);

  // Counts so many terms towards kMostNumbers. Throws TooLarge.
  void reserve(double terms);

  // The numbers of a document that the parameters are, by their places.
  std::vector<const Json*> fields;
  std::vector<int> slotTerms;

 private:
  Id fold(Op op, Id a, Id b);

  int width_;
  int mostFolded_;
  double reserved_ = 0;
  std::vector<Node> nodes_;
  std::map<std::array<std::intptr_t, 7>, Id> known_;
  // NaN comes after every number.
  struct TableOrder {
    bool operator()(const Table& a, const Table& b) const;
  };
  std::map<Table, Id, TableOrder> constants_;
  std::map<std::shared_ptr<const Table>, Id> shared_;
  std::map<Indices, Id> maps_;
};

// Copies nodes of one graph into another, each once. What `known` has an Id for is not copied.
class Importer {
 public:
  Importer(const Graph& from, Graph& to) : known(from.size(), kAbsent), from_(from), to_(to) {}

  Id operator()(Id id);

  std::vector<Id> known;

 private:
  Id copy(Id id);

  const Graph& from_;
  Graph& to_;
};

}  // namespace hdlab::formula
