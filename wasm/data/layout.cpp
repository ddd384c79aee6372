#include "data/layout.hpp"

#include <cmath>
#include <nlohmann/json.hpp>

#include "data/generated.hpp"
#include "math/draws.hpp"
#include "schema/fields.hpp"
#include "schema/refusal.hpp"

namespace hdlab::regression {
namespace {

constexpr int kColumnsNamed = 12;
constexpr std::size_t kMostLabels = 100;

enum Role : std::uint8_t { kUnused, kTrained, kHeldOut };

std::string inQuotes(const std::string& name) { return '"' + shortened(name) + '"'; }

int indexOf(const Table& table, const Json& name, const std::string& path) {
  const auto& wanted = name.get_ref<const std::string&>();
  std::string names;
  for (int index = 0; index < std::ssize(table.columns); ++index) {
    if (table.columns[index].name == wanted) return index;
    if (index <= kColumnsNamed)
      names += (index == 0 ? "" : ", ") + (index < kColumnsNamed ? inQuotes(table.columns[index].name) : "…");
  }
  throw Refusal(path, "the table has no column " + inQuotes(wanted) + ". It has " + names + ".");
}

// The target, then the features.
std::vector<int> usedColumns(const Table& table, const Json& objective) {
  std::vector<int> used{indexOf(table, objective.at("target"), "objective.target")};
  for (const Json& name : objective.at("features")) {
    const std::string path = "objective.features." + std::to_string(used.size() - 1);
    const int index = indexOf(table, name, path);
    if (std::ranges::find(used, index) != used.end()) {
      throw Refusal(path, inQuotes(table.columns[index].name) +
                              (index == used[0] ? " is the target." : " is listed twice."));
    }
    used.push_back(index);
  }
  return used;
}

std::vector<int> completeRows(const Table& table, std::vector<int> columns, bool dropMissing) {
  std::erase_if(columns, [&](int index) { return !table.columns[index].incomplete; });
  std::vector<int> rows;
  for (int row = 0; row < table.rows; ++row) {
    const auto gap =
        std::ranges::find_if(columns, [&](int index) { return std::isnan(table.column(index)[row]); });
    if (gap == columns.end()) {
      rows.push_back(row);
    } else if (!dropMissing) {
      throw Refusal("objective.data",
                    "row " + std::to_string(row + 1) + " below the header has no value in column " +
                        inQuotes(table.columns[*gap].name) +
                        R"(. Fill it in, leave the column out of "features", or set "dropMissing": true to )"
                        "leave out such rows.");
    }
  }
  if (rows.empty()) throw Refusal("objective.data", "has no row with a value in every column that is used.");
  return rows;
}

void findLabels(const Table& table, Layout& layout) {
  const double* column = table.column(layout.target);
  const std::string problem = std::string("the logistic loss needs ") +
                              (layout.forNetwork ? "from 2 to 100" : "two") + " labels, but " +
                              inQuotes(table.columns[layout.target].name) + " has ";
  std::vector<double>& labels = layout.labels;
  for (const int row : layout.rows) {
    const auto place = std::ranges::lower_bound(labels, column[row]);
    if (place != labels.end() && *place == column[row]) continue;
    if (labels.size() == kMostLabels)
      throw Refusal("objective.target", problem + "more. For a quantity, choose the squared loss.");
    if (labels.size() == 2 && !layout.forNetwork) {
      throw Refusal("objective.target",
                    problem + "a third in row " + std::to_string(row + 1) + " below the header.");
    }
    labels.insert(place, column[row]);
  }
  if (labels.size() == 1) throw Refusal("objective.target", problem + "only one.");
}

// The first rows of a Fisher–Yates shuffle, which no seed of the document changes.
void holdOut(Layout& layout, double share) {
  std::vector<int>& rows = layout.rows;
  const auto size = std::ssize(rows);
  // 0.29 × 100 is just below 29 in binary.
  const auto count =
      std::min(static_cast<std::ptrdiff_t>(share * static_cast<double>(size) * (1 + 1e-14)), size - 1);
  if (count == 0) return;
  const RunIdentity run{1, 0};
  WordDraws words({&run, 1}, Purpose::kHoldout, 1);
  for (std::ptrdiff_t at = 0; at < count; ++at) {
    words.next();
    const auto ahead = std::uint64_t{*words.high(0)} * (size - at) >> 32;
    std::swap(rows[at], rows[at + static_cast<std::ptrdiff_t>(ahead)]);
  }
  std::vector<Role> roles(*std::ranges::max_element(rows) + 1);
  for (std::ptrdiff_t at = 0; at < size; ++at) roles[rows[at]] = at < count ? kHeldOut : kTrained;
  rows.clear();
  for (int row = 0; row < std::ssize(roles); ++row) {
    if (roles[row] != kUnused) (roles[row] == kHeldOut ? layout.heldOut : rows).push_back(row);
  }
}

void checkSize(const Layout& layout) {
  const int dimension = layout.dimension();
  if (dimension == 0) throw Refusal("objective.features", "needs a feature, or the intercept.");
  if (dimension <= kMostCoordinates &&
      static_cast<double>(layout.rows.size()) * dimension <= kMostDesignNumbers)
    return;
  throw Refusal("objective.features",
                "would make " + std::to_string(dimension) + " coordinates on " +
                    std::to_string(layout.rows.size()) +
                    " rows. The limits are 2048 coordinates, and 50 million for rows × coordinates. The "
                    "intercept takes one coordinate, and a text column takes one for each of its values.");
}

}  // namespace

std::string tableKeyOf(const Json& objective) {
  const Json& data = objective.at("data");
  if (isGenerated(data)) return data.dump();
  return data.at(data.contains("name") ? "name" : "digest").get_ref<const std::string&>();
}

bool classifies(const Json& objective) {
  return objective.at("loss").get_ref<const std::string&>() == "logistic";
}

void chooseColumns(Json& objective) {
  settleGenerated(objective["data"]);
  const auto table = tableAt(tableKeyOf(objective));
  if (!objective.contains("target")) objective["target"] = table->columns.back().name;
  if (objective.contains("features")) return;
  const int target = indexOf(*table, objective["target"], "objective.target");
  Json& features = objective["features"] = Json::array();
  for (const Column& column : table->columns) {
    if (&column != &table->columns[target] && !column.identifier) features.push_back(column.name);
  }
}

Layout layoutOf(const Json& objective) {
  const auto table = tableAt(tableKeyOf(objective));
  const std::vector<int> used = usedColumns(*table, objective);
  Layout layout{.table = tableKeyOf(objective),
                .target = used[0],
                .classifies = classifies(objective),
                .standardize = objective.at("standardize").get<bool>(),
                .intercept = objective.value("intercept", true),
                .forNetwork = objective.contains("hidden"),
                .rows = completeRows(*table, used, objective.at("dropMissing").get<bool>())};
  if (layout.classifies) {
    findLabels(*table, layout);
  } else if (const Column& target = table->columns[layout.target]; !target.levels.empty()) {
    throw Refusal("objective.target", inQuotes(target.name) + " holds text, such as " +
                                          inQuotes(target.levels.back()) +
                                          ". Choose a column of numbers, or the logistic loss for labels.");
  }
  for (const int column : std::span(used).subspan(1)) {
    const int levels = static_cast<int>(table->columns[column].levels.size());
    if (levels == 0) layout.features.push_back({column, -1});
    // The intercept stands for the first level.
    for (int level = layout.intercept ? 1 : 0; level < levels; ++level)
      layout.features.push_back({column, level});
  }
  checkSize(layout);
  holdOut(layout, objective.value("holdout", 0.0));
  return layout;
}

}  // namespace hdlab::regression
