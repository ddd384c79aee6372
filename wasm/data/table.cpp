#include "data/table.hpp"

#include <cmath>
#include <nlohmann/json.hpp>

#include "data/generated.hpp"
#include "math/recent.hpp"
#include "schema/json.hpp"
#include "schema/refusal.hpp"

namespace hdlab::regression {
namespace {

Recent<Table>& tables() {
  static Recent<Table> held;
  return held;
}

}  // namespace

void openTable(const std::string& key, const std::string& columns, int rows) {
  auto table = std::make_shared<Table>();
  // As a view, it shares the code that parses documents.
  for (const Json& given : Json::parse(std::string_view(columns))) {
    Column& column = table->columns.emplace_back();
    column.name = given.at("name").get_ref<const std::string&>();
    column.identifier = given.contains("identifier") && given.at("identifier").get<bool>();
    if (!given.contains("levels")) continue;
    for (const Json& level : given.at("levels")) column.levels.push_back(level.get_ref<const std::string&>());
  }
  table->rows = rows;
  table->values.resize(rows * std::ssize(table->columns));
  tables().add(key, std::move(table));
}

void fillTable(const std::string& key, int offset, std::span<const double> values) {
  Table& table = *tables().find(key);
  for (const double value : values) {
    if (std::isnan(value)) table.columns[offset / table.rows].incomplete = true;
    // Adding 0 turns -0 into 0, which a file could not tell apart.
    table.values[offset++] = value + 0.0;
  }
}

void forgetTable(const std::string& key) { tables().forget(key); }

std::shared_ptr<const Table> tableAt(const std::string& key) {
  if (auto table = tables().find(key)) return table;
  if (auto table = generatedTable(key)) return table;
  throw Refusal("objective.data", "names a table that is not loaded.");
}

}  // namespace hdlab::regression
