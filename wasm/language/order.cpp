#include "language/order.hpp"

#include <algorithm>

namespace hdlab::formula {
namespace {

bool isMarker(Op op) { return op == Op::kLoop || op == Op::kRepeat; }

// Within a rank, the calls come first and then the passes, from the shortest on.
int ranksBetween(const Graph& graph, Id first, Id second) {
  return passOf(graph, first) <= passOf(graph, second) ? 0 : 1;
}

}  // namespace

int passOf(const Graph& graph, Id id) {
  const Node node = graph[id];
  if (isArithmetic(node.op) || node.op == Op::kKeep || isRequirement(node.op))
    return node.terms <= kFewTerms ? kOverLanes : node.terms;
  if (node.op < Op::kSum || node.op > Op::kAddAt) return kCalled;
  const int moved = node.map != nullptr ? static_cast<int>(node.map->size()) : 0;
  return std::max({node.terms, graph[node.a].terms, moved}) <= kFewTerms ? kOverLanes : kCalled;
}

Order::Order(const Graph& of, std::span<const Id> wanted, std::span<const Id> keeps)
    : graph(&of), lastUse(of.size(), -1), isKept(of.size()), isResult(of.size()) {
  const std::vector<char> needed = markNeeded(wanted, keeps);
  for (Id id = 0; id < of.size(); ++id) {
    const Node node = of[id];
    if (needed[id] == 0) continue;
    if (node.op == Op::kKeep) isKept[node.detail] = isKept[of.resolved(node.a)] = 1;
    hasLoop |= node.op == Op::kLoop;
    if (!node.varies || node.op == Op::kSlot) {
      fixed.push_back(id);
      continue;
    }
    nodes.push_back(id);
    terms += node.op == Op::kAddAt ? of[node.a].terms : node.terms;
    mostTerms = std::max(mostTerms, node.terms);
  }
  for (auto from = nodes.begin(); from != nodes.end();) {
    const auto to = std::find_if(from, nodes.end(), [&](Id id) { return isMarker(of[id].op); });
    arrange({from, to});
    from = to == nodes.end() ? to : to + 1;
  }
  findLastUses();
  bool hasResult = false;
  for (const Id id : wanted) {
    if (isEffect(of[id].op)) continue;
    lastUse[of.resolved(id)] = kForEver;
    isResult[of.resolved(id)] = 1;
    hasResult = true;
  }
  staysInRegisters =
      !hasResult && std::ranges::all_of(nodes, [&](Id id) { return passOf(of, id) == kOverLanes; });
}

std::vector<char> Order::markNeeded(std::span<const Id> wanted, std::span<const Id> keeps) const {
  std::multimap<Id, Id> keepsOfSlot;
  for (const Id keep : keeps) keepsOfSlot.emplace((*graph)[keep].detail, keep);
  std::vector<char> needed(graph->size());
  std::vector<Id> waiting(wanted.begin(), wanted.end());
  while (!waiting.empty()) {
    const Id id = graph->resolved(waiting.back());
    waiting.pop_back();
    if (id == kAbsent || needed[id] != 0) continue;
    needed[id] = 1;
    for (const Id operand : graph->operandsOf(id)) waiting.push_back(operand);
    for (auto [at, end] = keepsOfSlot.equal_range(id); at != end; ++at) waiting.push_back(at->second);
  }
  return needed;
}

// Each node runs as late as it can, which puts it in its reader's pass. Its rank counts the rounds of calls
// and passes that must follow its own. Keeps and requirements then move up to the pass of what they read.
void Order::arrange(std::span<Id> stretch) const {
  std::map<Id, int> rank;
  std::map<Id, Id> keepOfSlot;
  for (const Id id : stretch) {
    rank[id] = 0;
    if ((*graph)[id].op == Op::kKeep) keepOfSlot[(*graph)[id].detail] = id;
  }
  std::map<Id, int> earliest;  // the highest rank that an effect can take
  const auto follow = [&](Id effect, Id id) {
    const int most = rank[id] - ranksBetween(*graph, id, effect);
    earliest[effect] = std::min(earliest.try_emplace(effect, most).first->second, most);
  };
  for (std::size_t at = stretch.size(); at-- > 0;) {
    const Id id = stretch[at];
    const auto operands = graph->operandsOf(id);
    // A slot is read before it is written.
    for (const Id operand : operands) {
      if (keepOfSlot.contains(operand))
        rank[id] = std::max(rank[id], ranksBetween(*graph, id, keepOfSlot[operand]));
    }
    for (const Id operand : operands) {
      if (keepOfSlot.contains(operand)) follow(keepOfSlot[operand], id);
      if (rank.contains(operand))
        rank[operand] = std::max(rank[operand], rank[id] + ranksBetween(*graph, operand, id));
    }
  }
  for (const Id id : stretch) {
    const Id operand = graph->operandsOf(id)[0];
    if (!isEffect((*graph)[id].op) || !rank.contains(operand)) continue;
    follow(id, operand);
    rank[id] = earliest[id];
  }
  std::ranges::sort(stretch, {}, [&](Id id) {
    return std::array{-rank[id], passOf(*graph, id), (*graph)[id].op == Op::kKeep ? 1 : 0, id};
  });
}

void Order::findLastUses() {
  std::vector<int> placeOf(graph->size(), -1);
  for (const Id id : fixed) lastUse[id] = kForEver;
  for (int place = 0, passEnd = 0; place < std::ssize(nodes); ++place) {
    const Id id = nodes[place];
    const int pass = passOf(*graph, id);
    while (passEnd < std::ssize(nodes) && passOf(*graph, nodes[passEnd]) == pass) ++passEnd;
    placeOf[id] = lastUse[id] = place;
    for (const Id operand : graph->operandsOf(id)) {
      if (operand == kAbsent) continue;
      // A kernel's loop over the terms reads a lone number at every turn, and it may lie inside a vector.
      const bool isReadAgain = pass > kFewTerms && (*graph)[operand].terms == 1;
      lastUse[operand] = std::max(lastUse[operand], isReadAgain ? passEnd - 1 : place);
    }
    if ((*graph)[id].op != Op::kRepeat) continue;
    // What a loop reads from before it must last through all its turns.
    const int start = placeOf[(*graph)[id].detail];
    for (int before = 0; before < start; ++before) {
      if (int& last = lastUse[nodes[before]]; last > start) last = std::max(last, place);
    }
  }
}

}  // namespace hdlab::formula
