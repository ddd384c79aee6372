#include "data/generated.hpp"

#include <nlohmann/json.hpp>

#include "math/draws.hpp"
#include "math/recent.hpp"
#include "math/trigonometry.hpp"
#include "schema/fields.hpp"
#include "schema/refusal.hpp"

namespace hdlab::regression {
namespace {

constexpr int kRows = 500;
constexpr int kMostKept = 16;

Pack onCircle(double halfTurns) {
  const double angles[2] = {halfTurns * std::numbers::pi, 0};
  double sines[2];
  double cosines[2];
  sinesAndCosines(angles, sines, cosines, 2);
  return Pack{cosines[0], sines[0]};
}

Pack spirals(int label, double along, double /*u*/, double /*v*/) {
  // The square root spreads the points evenly along the arm.
  const double radius = std::sqrt(0.01 + 0.99 * along);
  return radius * onCircle(3.5 * radius + label);
}

Pack moons(int label, double along, double /*u*/, double /*v*/) {
  return (onCircle(along) - Pack{0.5, 0.25}) * (label == 0 ? 2.0 : -2.0) / 3;
}

Pack rings(int label, double along, double /*u*/, double /*v*/) {
  return (label == 0 ? 1 : 0.5) * onCircle(2 * along);
}

// `along` chooses one of the label's eight squares.
Pack chequerboard(int label, double along, double u, double v) {
  const int square = static_cast<int>(8 * along);
  const int row = square / 2;
  const int column = 2 * (square % 2) + (row + label) % 2;
  return Pack{column + u, row + v} / 2 - 1;
}

constexpr std::array kParameters{
    Parameter{.name = "seed",
              .label = "Data seed",
              .help = "Another seed gives other points of the same pattern.",
              .type = Type::kWhole,
              .range = {0, 4'294'967'295.0},
              .fallback = 1},
    Parameter{.name = "noise",
              .label = "Scatter",
              .help = "The standard deviation of the normal noise on each point. The pattern spans −1 to 1.",
              .range = {0, 10},
              .fallback = 0.03,
              .slider = {0, 0.3}}};

constexpr Kind kindOf(std::string_view name, std::string_view title, std::string_view help) {
  return {.name = name, .title = title, .help = help, .parameters = kParameters};
}

constexpr std::array kAll{
    GeneratedSet{kindOf("spirals", "Two spirals", "Two arms that wind around each other."), spirals},
    GeneratedSet{kindOf("moons", "Two moons", "Two half circles that reach into each other."), moons},
    GeneratedSet{kindOf("rings", "Two rings", "One circle inside another."), rings},
    GeneratedSet{kindOf("chequerboard", "Chequerboard", "Four by four squares of alternating labels."),
                 chequerboard}};

const GeneratedSet* setOf(const Json& data) {
  if (!data.contains("name")) return nullptr;
  return findKind(generatedSets(), data.at("name").get_ref<const std::string&>());
}

Table generate(const Json& data) {
  const GeneratedSet& set = *setOf(data);
  const double noise = data.at("noise").get<double>();
  const RunIdentity run{static_cast<std::uint32_t>(data.at("seed").get<double>()), 0};
  WordDraws words({&run, 1}, Purpose::kData, 3);
  const RunIdentity scatter{run.seed, 1};
  NormalStreams normals({&scatter, 1}, Purpose::kData, 2);
  Table table{.columns = {{"x1"}, {"x2"}, {"label"}}, .rows = kRows, .values = Eigen::ArrayXd(3 * kRows)};
  for (int row = 0; row < kRows; ++row) {
    words.next();
    const auto uniform = [&](int index) { return words.high(0)[index] * 0x1p-32; };
    const int label = row % 2;
    const Pack point =
        set.place(label, uniform(0), uniform(1), uniform(2)) + noise * load<Pack>(normals.next().data());
    table.values[row] = point[0];
    table.values[kRows + row] = point[1];
    table.values[2 * kRows + row] = label;
  }
  return table;
}

}  // namespace

std::span<const GeneratedSet> generatedSets() { return kAll; }

bool isGenerated(const Json& data) { return setOf(data) != nullptr; }

void settleGenerated(Json& data) {
  if (!data.contains("name")) return;
  static constexpr std::array<std::string_view, 1> kName{"name"};
  const GeneratedSet* set = setOf(data);
  Json settled = readFields(data, set != nullptr ? set->kind.parameters : std::span<const Parameter>(),
                            "objective.data", kName);
  settled["name"] = data["name"];
  data = std::move(settled);
}

std::shared_ptr<const Table> generatedTable(const std::string& key) {
  if (!key.starts_with('{')) return nullptr;
  static Recent<Table> tables;
  auto table = tables.find(key);
  if (table) return table;
  const Json data = Json::parse(std::string_view(key), nullptr, false);
  if (!isGenerated(data)) return nullptr;
  table = std::make_shared<Table>(generate(data));
  tables.add(key, table);
  tables.trim(kMostKept);
  return table;
}

}  // namespace hdlab::regression
