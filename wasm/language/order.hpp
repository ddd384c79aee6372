// The order in which a graph's nodes run. Nodes that nothing reads are dropped, and those that can share one
// loop over the numbers come together, as a pass.
#pragma once

#include <span>

#include "language/graph.hpp"

namespace hdlab::formula {

class CompiledKernel;

// A node of so few terms has each of them written out in a kernel.
inline constexpr int kFewTerms = 8;

// What a node's pass loops over: the lanes, or else all the numbers of nodes with that many terms. A node
// that is called has no pass.
inline constexpr int kCalled = -1;
inline constexpr int kOverLanes = 0;
int passOf(const Graph& graph, Id id);

struct Order {
  // `wanted` are the results, and the effects that always run. One of `keeps` runs if its slot is read.
  // The graph must outlive the order.
  Order(const Graph& graph, std::span<const Id> wanted, std::span<const Id> keeps = {});

  const Graph* graph;
  std::vector<Id> fixed;  // what does not vary, which runs once
  std::vector<Id> nodes;
  // By Id: the place in `nodes` of the last reader, kForEver for a result, or -1 for a node that is dropped.
  std::vector<int> lastUse;
  static constexpr int kForEver = 1 << 30;
  std::vector<char> isKept;  // by Id: a slot that is written, or a node that is written to one
  bool hasLoop = false;
  std::vector<char> isResult;
  double terms = 0;   // of all `nodes`
  int mostTerms = 1;  // of any one of them
  // The whole turn is one pass over the lanes, so a kernel can hold the slots in registers from turn to turn.
  bool staysInRegisters = false;

  // Tapes of one order share the work that they have done, and the kernel for each width and set of uniform
  // nodes.
  mutable double work = 0;
  mutable std::map<std::pair<int, std::vector<Id>>, std::shared_ptr<const CompiledKernel>> kernels;

 private:
  std::vector<char> markNeeded(std::span<const Id> wanted, std::span<const Id> keeps) const;
  void arrange(std::span<Id> stretch) const;
  void findLastUses();
};

}  // namespace hdlab::formula
