#include "language/constants.hpp"

#include "language/program.hpp"
#include "language/tape.hpp"
#include "math/recent.hpp"

namespace hdlab::formula {
namespace {

constexpr double kMostTablesKept = 400;

Recent<Table>& remembered() {
  static Recent<Table> tables;
  return tables;
}

void remember(const std::string& key, const std::shared_ptr<Table>& table) {
  remembered().add(key, table, kMostNumbers / kMostTablesKept + static_cast<double>(table->size()));
  remembered().trim(2 * kMostNumbers);
}

// Two FNV-1a hashes of 64 bits, over words. They keep a key short.
std::string digestOf(const void* data, std::size_t size) {
  std::array<std::uint64_t, 2> hashes{0xcbf29ce484222325, 0x9e3779b97f4a7c15};
  for (std::size_t at = 0; at < size; at += 4) {
    std::uint32_t word = 0;
    std::memcpy(&word, static_cast<const char*>(data) + at, std::min<std::size_t>(4, size - at));
    hashes = {(hashes[0] ^ word) * 0x100000001b3, std::rotl((hashes[1] ^ word) * 0xff51afd7ed558ccd, 29)};
  }
  return {reinterpret_cast<const char*>(hashes.data()), sizeof hashes};
}

}  // namespace

Constants::Constants(const Graph& graph, std::span<const Source> sources, std::span<const Id> roots)
    : graph_(graph), sources_(sources), keys_(graph.size()) {
  findKeys();
  enum Need : std::uint8_t { kNone, kOnTheWay, kWanted };
  std::vector<Need> needs(graph.size());
  for (const Id root : roots) needs[graph.resolved(root)] = kWanted;
  for (Id id = graph.size() - 1; id >= 0; --id) {
    const Node node = graph[id];
    if (needs[id] == kNone || node.op == Op::kConstant) continue;
    if (!node.varies) {
      if (needs[id] == kWanted) wanted_.push_back(id);
      tables_[id] = remembered().find(keys_[id]);
      if (tables_[id]) continue;
      missing_.push_back(id);
    }
    for (const Id operand : graph.operandsOf(id)) {
      if (operand != kAbsent) needs[operand] = std::max(needs[operand], node.varies ? kWanted : kOnTheWay);
    }
  }
}

void Constants::findKeys() {
  for (Id id = 0; id < graph_.size(); ++id) {
    const Node node = graph_[id];
    if (node.varies) continue;
    std::string key = std::to_string(static_cast<int>(node.op)) + ' ' + std::to_string(node.terms) + ' ';
    key += node.op == Op::kCall ? sources_[node.detail].key : std::to_string(node.detail);
    if (node.table != nullptr) key += digestOf(node.table->data(), node.table->size() * sizeof(double));
    if (node.map != nullptr) key += digestOf(node.map->data(), node.map->size() * sizeof(int));
    for (const Id operand : graph_.operandsOf(id)) key += operand == kAbsent ? "-" : keys_[operand];
    keys_[id] = digestOf(key.data(), key.size());
  }
}

double Constants::cost() const {
  double total = 0;
  for (const Id id : missing_) total += costOf(graph_, id) + 3.0 * graph_[id].terms;
  return total;
}

bool Constants::advance() {
  if (missing_.empty()) return true;
  const Id id = missing_.back();
  const Node node = graph_[id];
  auto table = std::make_shared<Table>();
  if (node.op == Op::kCall) {
    *table = sources_[node.detail].make();
  } else {
    Graph alone(0);
    Importer import(graph_, alone);
    for (const Id operand : graph_.operandsOf(id)) {
      if (tables_.contains(operand)) import.known[operand] = alone.shared(tables_[operand]);
    }
    const Id result = import(id);
    const Order order(alone, std::array{result});
    Workspace workspace(alone, 1, {});
    const Tape tape(order, workspace);
    table->assign(tape[result], tape[result] + node.terms);
  }
  remember(keys_[id], table);
  tables_[id] = std::move(table);
  missing_.pop_back();
  return missing_.empty();
}

std::shared_ptr<const Table> Constants::operator[](Id root) {
  while (!advance()) {
  }
  root = graph_.resolved(root);
  return graph_[root].op == Op::kConstant ? std::make_shared<Table>(*graph_[root].table) : tables_.at(root);
}

void Constants::pack(std::vector<double>& numbers) {
  for (const Id id : wanted_) {
    const auto table = (*this)[id];
    numbers.insert(numbers.end(), table->begin(), table->end());
  }
}

std::span<const double> Constants::unpack(std::span<const double> numbers) {
  for (const Id id : wanted_) {
    const auto own = numbers.first(graph_[id].terms);
    if (!tables_[id]) remember(keys_[id], std::make_shared<Table>(own.begin(), own.end()));
    numbers = numbers.subspan(own.size());
  }
  return numbers;
}

void Constants::supply(Importer& import, Graph& to) {
  for (const Id id : wanted_) import.known[id] = to.shared((*this)[id]);
}

}  // namespace hdlab::formula
