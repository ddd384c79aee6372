// Computes what does not vary in a graph without parameters, once for all runs. Each result is remembered by
// how it was made, so an edit or a drag computes only what it changes.
#pragma once

#include <functional>
#include <span>
#include <string>

#include "language/graph.hpp"

namespace hdlab::formula {

// What a kCall stands for. Equal keys give equal tables.
struct Source {
  std::string key;
  std::function<Table()> make;
};

class Constants {
 public:
  // Those that `roots` need. The graph and the sources must outlive it.
  Constants(const Graph& graph, std::span<const Source> sources, std::span<const Id> roots);

  // Rough nanoseconds that are left.
  double cost() const;
  // Computes one more. True once all are known.
  bool advance();

  // Of a root that does not vary.
  std::shared_ptr<const Table> operator[](Id root);
  // Has `import` take each constant as a table of the graph that it copies to.
  void supply(Importer& import, Graph& to);

  // What the roots need travels between instances as numbers, end to end.
  void pack(std::vector<double>& numbers);
  // Remembers them, and returns the numbers that follow.
  std::span<const double> unpack(std::span<const double> numbers);

 private:
  void findKeys();

  const Graph& graph_;
  std::span<const Source> sources_;
  std::vector<std::string> keys_;
  std::vector<Id> wanted_;   // the roots that do not vary, and what the others read
  std::vector<Id> missing_;  // the next is last
  std::map<Id, std::shared_ptr<const Table>> tables_;
};

}  // namespace hdlab::formula
