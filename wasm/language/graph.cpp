#include "language/graph.hpp"

#include <algorithm>
#include <cmath>
#include <numeric>

#include "language/instruction.hpp"

namespace hdlab::formula {

Indices consecutive(int count, int first) {
  Indices all(count);
  std::iota(all.begin(), all.end(), first);
  return all;
}

bool isConsecutive(const Indices& map) {
  return std::adjacent_find(map.begin(), map.end(), [](int a, int b) { return b != a + 1; }) == map.end();
}

void Graph::reserve(double terms) {
  reserved_ += terms * width_;
  if (reserved_ > kMostNumbers) throw TooLarge{static_cast<int>(kMostNumbers / width_)};
}

double Graph::valueOf(Id id) const {
  const Node& node = nodes_[id];
  return node.op == Op::kConstant && node.terms == 1 ? node.table->front() : kNaN;
}

Id Graph::resolved(Id id) const {
  while (id != kAbsent && nodes_[id].op == Op::kWithSlope) id = nodes_[id].b;
  return id;
}

std::array<Id, 3> Graph::operandsOf(Id id) const {
  return {resolved(nodes_[id].a), resolved(nodes_[id].b), resolved(nodes_[id].c)};
}

Id Graph::insert(Node node) {
  if (node.map != nullptr) node.map = &maps_.try_emplace(*node.map).first->first;
  const auto [place, isNew] =
      known_.try_emplace({static_cast<int>(node.op), node.terms, node.a, node.b, node.c, node.detail,
                          reinterpret_cast<std::intptr_t>(node.map)},
                         size());
  if (!isNew) return place->second;
  const bool isInPlace = node.op == Op::kAddAt && node.b != kAbsent;
  for (const Id operand : {node.a, node.b, node.c})
    node.varies |= operand != kAbsent && nodes_[operand].varies;
  node.varies |= isEffect(node.op);
  nodes_.push_back(node);
  reserve(isInPlace ? nodes_[node.a].terms : node.terms);
  return place->second;
}

Id Graph::constant(Table terms) {
  const int count = static_cast<int>(terms.size());
  reserve(count);
  const auto [place, isNew] = constants_.try_emplace(std::move(terms), size());
  if (isNew) nodes_.push_back({.op = Op::kConstant, .terms = count, .table = &place->first});
  return place->second;
}

Id Graph::shared(std::shared_ptr<const Table> terms) {
  const Node node{.op = Op::kConstant, .terms = static_cast<int>(terms->size()), .table = terms.get()};
  const auto [place, isNew] = shared_.try_emplace(std::move(terms), size());
  if (isNew) nodes_.push_back(node);
  return place->second;
}

Id Graph::constantOf(const Graph& other, Id id) {
  const auto held = std::ranges::find(other.shared_, id, [](const auto& entry) { return entry.second; });
  return held != other.shared_.end() ? shared(held->first) : constant(*other[id].table);
}

bool Graph::TableOrder::operator()(const Table& a, const Table& b) const {
  return std::ranges::lexicographical_compare(a, b, [](double u, double v) {
    return u == v ? std::signbit(u) && !std::signbit(v) : u < v || (std::isnan(v) && !std::isnan(u));
  });
}

Id Graph::field(const Json& number) {
  const auto place = std::ranges::find(fields, &number) - fields.begin();
  if (place == std::ssize(fields)) fields.push_back(&number);
  return parameter(static_cast<int>(place));
}

Id Graph::slot(int terms) {
  slotTerms.push_back(terms);
  return insert(
      {.op = Op::kSlot, .terms = terms, .detail = static_cast<int>(slotTerms.size()) - 1, .varies = true});
}

Id Graph::coordinates(Id point, Indices indices) {
  if (std::count(indices.begin(), indices.end(), indices[0]) == std::ssize(indices)) indices.resize(1);
  return insert(
      {.op = Op::kCoordinate, .terms = static_cast<int>(indices.size()), .a = point, .map = &indices});
}

// With the tape's own kernels. What is not finite is left to the tape, which can say why.
Id Graph::fold(Op op, Id a, Id b) {
  const int terms = std::max(nodes_[a].terms, nodes_[b].terms);
  if (terms > mostFolded_) return kAbsent;
  std::array<Table, 2> operands{*nodes_[a].table, *nodes_[b].table};
  Table result(terms + 1);
  Table twin(terms + 1);
  Instruction instruction{.out = result.data(), .size = terms, .twin = twin.data()};
  for (int side = 0; side < 2; ++side) {
    Table& operand = operands[side];
    const int mask = operand.size() == 1 ? 1 : -1;
    operand.push_back(operand.back());
    instruction.in[side] = {operand.data(), mask};
  }
  instruction.in[2] = instruction.in[1];
  kernelOf(op)(instruction);
  result.pop_back();
  const bool finite = std::all_of(result.begin(), result.end(), [](double v) { return std::isfinite(v); });
  return finite ? constant(std::move(result)) : kAbsent;
}

Id Graph::apply(Op op, Id a, Id b) {
  const Id second = b == kAbsent ? a : b;
  if (nodes_[a].op == Op::kConstant && nodes_[second].op == Op::kConstant) {
    if (const Id folded = fold(op, a, second); folded != kAbsent) return folded;
  }
  int exponent = 0;
  if (op == Op::kDivide && std::frexp(valueOf(b), &exponent) == 0.5 && std::isnormal(valueOf(b))) {
    return multiply(a, number(1 / valueOf(b)));
  }
  if (op == Op::kMultiply && valueOf(a) == 1) return b;
  if (op == Op::kMultiply && valueOf(b) == 1) return a;
  if ((op == Op::kAdd || op == Op::kMultiply) && b < a) std::swap(a, b);
  const int terms = std::max(nodes_[a].terms, nodes_[b == kAbsent ? a : b].terms);
  return insert({.op = op, .terms = terms, .a = a, .b = b});
}

Id Graph::where(Id test, Id a, Id b) {
  if (a == b) return a;
  if (!std::isnan(valueOf(test))) return valueOf(test) == 0 ? b : a;
  const int terms = std::max({nodes_[test].terms, nodes_[a].terms, nodes_[b].terms});
  return insert({.op = Op::kWhere, .terms = terms, .a = test, .b = a, .c = b});
}

Id Graph::filled(Id a, int terms) {
  return nodes_[a].terms == terms ? a : insert({.op = Op::kCopy, .terms = terms, .a = a});
}

Id Graph::withSlope(Id argument, Id value, Id slope) {
  if (!nodes_[argument].varies) return value;
  return insert({.op = Op::kWithSlope, .terms = nodes_[value].terms, .a = argument, .b = value, .c = slope});
}

Id Graph::reduce(Op op, Id a, int terms) {
  if (nodes_[a].terms == 1) return op == Op::kSum ? multiply(a, number(terms)) : a;
  return insert({.op = op, .a = a, .detail = terms});
}

Id Graph::gather(Id a, const Indices& map) {
  const Node source = nodes_[a];
  if (source.terms == 1) return a;
  if (source.op != Op::kConstant || std::ssize(map) > mostFolded_)
    return regroup(Op::kGather, a, map, static_cast<int>(map.size()));
  Table picked;
  picked.reserve(map.size());
  for (const int index : map) picked.push_back((*source.table)[index]);
  return constant(std::move(picked));
}

Id Graph::regroup(Op op, Id a, const Indices& map, int terms) {
  if (op == Op::kScatter && terms == 1) return reduce(Op::kSum, a, static_cast<int>(map.size()));
  return insert({.op = op, .terms = terms, .a = a, .map = &map});
}

Id Graph::addAt(Id base, Id a, const Indices& map, int terms) {
  if (std::ssize(map) == terms && isConsecutive(map))
    return base == kAbsent ? filled(a, terms) : add(base, a);
  return insert({.op = Op::kAddAt, .terms = terms, .a = a, .b = base, .map = &map});
}

Id Graph::transposed(Id a, int rows, int columns) {
  if (rows == 1 || columns == 1) return a;
  Indices map(static_cast<std::size_t>(rows) * columns);
  for (int at = 0; at < std::ssize(map); ++at) map[at] = at % rows * columns + at / rows;
  return gather(a, map);
}

Id Graph::times(Op op, Id a, Id b, int rows, int inner, int columns, Id active) {
  reserve(static_cast<double>(rows) * columns);
  if (inner == 1) {
    Indices rowOf(static_cast<std::size_t>(rows) * columns);
    Indices columnOf(rowOf.size());
    for (int at = 0; at < std::ssize(rowOf); ++at) {
      rowOf[at] = at / columns;
      columnOf[at] = at % columns;
    }
    const Id left = gather(a, rowOf);
    return multiply(left, gather(b, columnOf));
  }
  const bool varies = nodes_[a].varies || nodes_[b].varies;
  a = filled(a, rows * inner);
  b = filled(b, inner * columns);
  return insert(
      {.op = op, .terms = rows * columns, .a = a, .b = b, .c = varies ? active : kAbsent, .detail = columns});
}

// All keeps of a turn act at once, so one must not read a slot that another has just written.
Id Graph::keep(Id slot, Id value) {
  const int terms = nodes_[slot].terms;
  if (nodes_[resolved(value)].op == Op::kSlot) value = insert({.op = Op::kCopy, .terms = terms, .a = value});
  return insert({.op = Op::kKeep, .terms = terms, .a = value, .detail = slot});
}

Id Importer::operator()(Id id) {
  id = from_.resolved(id);
  // Without recursion, as a long sum is a deep graph.
  std::vector<char> needed(id + 1);
  needed[id] = 1;
  for (Id at = id; at >= 0; --at) {
    if (needed[at] == 0 || known[at] != kAbsent) continue;
    for (const Id operand : from_.operandsOf(at)) {
      if (operand != kAbsent) needed[operand] = 1;
    }
  }
  for (Id at = 0; at <= id; ++at) {
    if (needed[at] != 0 && known[at] == kAbsent) known[at] = copy(at);
  }
  return known[id];
}

Id Importer::copy(Id id) {
  Node node = from_[id];
  if (node.op == Op::kConstant) return to_.constantOf(from_, id);
  if (node.op == Op::kParameter) return to_.field(*from_.fields[node.detail]);
  const auto [a, b, c] = from_.operandsOf(id);
  const auto copyOf = [&](Id operand) { return operand == kAbsent ? kAbsent : known[operand]; };
  node.a = copyOf(a);
  node.b = copyOf(b);
  node.c = copyOf(c);
  node.varies = false;
  const bool isWhole = isGather(node.op) && node.terms == to_[node.a].terms && isConsecutive(*node.map);
  return isWhole ? node.a : to_.insert(node);
}

}  // namespace hdlab::formula
