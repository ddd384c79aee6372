// The tables that this instance of the core holds. A document names one by its key; rows never travel as
// JSON.
#pragma once

#include <memory>
#include <span>
#include <string>
#include <vector>

#include "math/block.hpp"

namespace hdlab::regression {

struct Column {
  std::string name;
  std::vector<std::string> levels;  // of a text column, whose values are indices into them
  bool identifier = false;          // names or ids, which are no feature unless asked for
  bool incomplete = false;          // some value is missing
};

struct Table {
  std::vector<Column> columns;
  int rows = 0;
  Eigen::ArrayXd values;  // column by column; NaN where one is missing

  const double* column(int index) const { return values.data() + Eigen::Index{index} * rows; }
};

// Makes room for a table. `columns` is JSON: [{"name", "levels" for text, "identifier"}].
void openTable(const std::string& key, const std::string& columns, int rows);
// Writes its values from `offset` on. A large table comes in pieces, so that no call takes long.
void fillTable(const std::string& key, int offset, std::span<const double> values);
void forgetTable(const std::string& key);

// Throws a Refusal if there is none.
std::shared_ptr<const Table> tableAt(const std::string& key);

}  // namespace hdlab::regression
