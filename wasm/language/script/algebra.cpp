#include "language/script/algebra.hpp"

#include <cmath>

#include "language/program.hpp"
#include "language/tape.hpp"
#include "schema/fields.hpp"

namespace hdlab::script {
namespace {

// Nanoseconds, for a constant that decides a size.
constexpr double kMostCostOfSize = 1e6;
constexpr int kDeepestSlope = 10;

}  // namespace

std::string Size::text() const {
  if (rank == kNumber) return "a number";
  if (rank == kVector) return "a vector of length " + std::to_string(rows);
  return "a " + std::to_string(rows) + " × " + std::to_string(columns) + " matrix";
}

Size Algebra::sized(Size::Rank rank, double rows, double columns) const {
  if (rows * columns <= kMostEntries) return {rank, static_cast<int>(rows), static_cast<int>(columns)};
  refuse("This would have " + numberText(rows) + (rank == Size::kMatrix ? " × " + numberText(columns) : "") +
         " entries, which is too large to hold in memory. The limit is 10 million entries.");
}

double Algebra::known(const Value& value, const std::string& what) {
  if (!value.isNumber()) refuse(what + " must be a number, not " + value.size.text() + ".");
  if (graph[value.id].op == Op::kConstant) return graph.valueOf(value.id);
  const std::string problem = what +
                              " must be known before the run. Make it of numbers, n, parameters and small "
                              "constants that are not drawn.";
  if (graph[value.id].varies) refuse(problem);
  const formula::Order order(graph, std::array{value.id});
  double cost = 0;
  for (const Id id : order.fixed) {
    if (graph[id].op == Op::kParameter) fixParameter(graph[id].detail);
    const bool isOpen = graph[id].op == Op::kParameter || graph[id].op == Op::kCall;
    cost += isOpen ? kInfinity : formula::costOf(graph, id);
  }
  if (cost > kMostCostOfSize) refuse(problem);
  formula::Workspace workspace(graph, 1, {});
  return *formula::Tape(order, workspace)[value.id];
}

int Algebra::count(const Value& value, const std::string& what) {
  const double number = known(value, what);
  if (!(number >= 1) || number != std::round(number))
    refuse(what + " must be a whole number of at least 1, not " + numberText(number) + ".");
  return sized(Size::kVector, number).rows;
}

Size Algebra::match(Value& a, Value& b, bool addsToRows) {
  if (a.size == b.size || b.isNumber()) return a.size;
  if (a.isNumber()) return b.size;
  Value& vector = a.isVector() ? a : b;
  const Size matrix = (a.isVector() ? b : a).size;
  if (!addsToRows || a.size.rank == b.size.rank || vector.size.rows != matrix.columns)
    refuse("The shapes do not match: " + a.size.text() + " and " + b.size.text() + ".");
  Indices columns(matrix.terms());
  for (int at = 0; at < matrix.terms(); ++at) columns[at] = at % matrix.columns;
  vector = {graph.gather(vector.id, columns), matrix};
  return matrix;
}

Value Algebra::each(Op op, Value a, Value b) {
  const Size size = match(a, b, op == Op::kAdd || op == Op::kSubtract);
  return {graph.apply(op, a.id, b.id), size};
}

Id Algebra::truthOf(Id id) {
  const bool isTest = graph[id].op >= Op::kLess && graph[id].op <= Op::kUnequal;
  return isTest ? id : graph.apply(Op::kUnequal, id, graph.number(0));
}

void Algebra::requireVector(Value& value, int likelyLength, const std::string& user) {
  if (!value.isVector() && !widen(value, Size::vector(likelyLength)))
    refuse(user + " needs a vector, not " + value.size.text() + ".");
}

void Algebra::requireMatrix(const Value& value, const std::string& user, bool isSquare) const {
  if (!value.isMatrix() || (isSquare && value.size.rows != value.size.columns))
    refuse(user + " needs a " + (isSquare ? "square " : "") + "matrix, not " + value.size.text() + ".");
}

Value Algebra::product(Value a, Value b, bool transposesFirst) {
  if (b.isNumber() && a.isMatrix()) widen(b, Size::vector(transposesFirst ? a.size.rows : a.size.columns));
  if (a.isNumber() || b.isNumber()) refuse("@ multiplies matrices and vectors. For a number, write *.");
  const Size first = transposesFirst ? Size{Size::kMatrix, a.size.columns, a.size.rows} : a.size;
  const int inner = a.isVector() ? first.rows : first.columns;
  if (inner != b.size.rows)
    refuse("The shapes do not fit for @: " + first.text() + " and " + b.size.text() + ".");
  if (a.isVector() || transposesFirst) noteSum(a);
  if (a.isVector() && b.isVector()) return {graph.reduce(Op::kSum, graph.multiply(a.id, b.id), inner)};
  if (a.isVector()) return product(b, a, true);
  const Size size = sized(b.size.rank, first.rows, b.size.columns);
  const Op op = transposesFirst ? Op::kTransposedTimes : Op::kTimes;
  return {graph.times(op, a.id, b.id, size.rows, inner, size.columns, active), size};
}

Value Algebra::transposed(const Value& matrix) {
  const auto [rank, rows, columns] = matrix.size;
  return {graph.transposed(matrix.id, rows, columns), {rank, columns, rows}};
}

Value Algebra::joined(std::span<const Value> pieces, Size size) {
  const auto isConstant = [&](const Value& piece) { return graph[piece.id].op == Op::kConstant; };
  const bool areConstant = std::ranges::all_of(pieces, isConstant);
  Table entries;
  Id id = kAbsent;
  for (int first = 0; const Value& piece : pieces) {
    const int terms = piece.size.terms();
    const formula::Node node = graph[piece.id];
    for (int at = 0; areConstant && at < terms; ++at) entries.push_back((*node.table)[at % node.terms]);
    if (!areConstant) id = graph.addAt(id, piece.id, formula::consecutive(terms, first), size.terms());
    first += terms;
  }
  return {areConstant ? graph.constant(std::move(entries)) : id, size};
}

// The sum as a combination of the nodes that are no sums or multiples themselves.
void Algebra::addSlopes(Id id, double factor, int depth, std::map<Id, double>& slopes) {
  const formula::Node node = graph[id];
  const bool opens = node.varies && depth < kDeepestSlope;
  if (opens && (node.op == Op::kAdd || node.op == Op::kSubtract)) {
    addSlopes(node.a, factor, depth + 1, slopes);
    addSlopes(node.b, node.op == Op::kAdd ? factor : -factor, depth + 1, slopes);
  } else if (opens && node.op == Op::kMultiply && graph[node.a].varies != graph[node.b].varies) {
    const auto [moving, fixed] = graph[node.a].varies ? std::pair(node.a, node.b) : std::pair(node.b, node.a);
    addSlopes(moving, factor * known({fixed}, "The length of a range"), depth + 1, slopes);
  } else {
    slopes[id] += factor;
  }
}

// Its ends may move during the run, as in i..i + 2, if its length does not.
Value Algebra::range(const Value& from, const Value& to) {
  if (!from.isNumber() || !to.isNumber()) refuse("The ends of a range must be numbers.");
  std::map<Id, double> slopes;
  addSlopes(to.id, 1, 0, slopes);
  addSlopes(from.id, -1, 0, slopes);
  Id length = graph.number(1);
  for (const auto& [id, slope] : slopes) {
    if (slope != 0) length = graph.add(length, graph.multiply(id, graph.number(slope)));
  }
  Table entries(count({length}, "The length of a range"));
  const bool isKnown = graph[from.id].op == Op::kConstant;
  const Size size = Size::vector(static_cast<int>(entries.size()));
  for (int at = 0; at < size.rows; ++at) entries[at] = at + (isKnown ? graph.valueOf(from.id) : 0);
  const Id id = graph.constant(std::move(entries));
  return {isKnown ? id : graph.add(from.id, id), size};
}

Id Algebra::isBadIndex(Id index, int most) {
  const Id within = graph.apply(Op::kMin, graph.apply(Op::kMax, index, graph.number(1)), graph.number(most));
  return graph.apply(Op::kUnequal, index, graph.apply(Op::kFloor, within));
}

// A bad index fails a rule's run, but a problem can show it only as NaN. As a factor, that reaches the
// gradient too.
Id Algebra::spoiledByBadIndex(Id value, Id index, int most) {
  if (active != kAbsent) return value;
  return graph.multiply(value,
                        graph.where(graph.sum(isBadIndex(index, most)), graph.number(kNaN), graph.number(1)));
}

void Algebra::checkIndex(const Value& index, int most) {
  if (index.isMatrix()) refuse("An index must be a number or a vector, not " + index.size.text() + ".");
  const std::string message = "An index must be a whole number from 1 to " + std::to_string(most) + ".";
  if (const Table* known = graph[index.id].table) {
    if (std::ranges::min(*known) < 1)
      refuse("Indices count from 1, so the first entry is x[1] and the last x[n]. " + message);
    const auto isBad = [&](double value) { return value > most || value != std::round(value); };
    if (std::ranges::any_of(*known, isBad)) failWhere(graph.number(1), message);
    return;
  }
  failWhere(graph.sum(isBadIndex(index.id, most)), message);
}

Selection Algebra::select(const Value& of, const Value& first, const Value* second) {
  if (second != nullptr) requireMatrix(of, "A pair of indices");
  checkIndex(first, of.size.rows);
  const int columns = of.size.columns;
  if (second == nullptr && of.isVector()) return {first, 1, first.size};
  if (second == nullptr)
    return {first, columns,
            first.isNumber() ? Size::vector(columns) : sized(Size::kMatrix, first.size.rows, columns)};

  checkIndex(*second, columns);
  const bool isBlock = first.isVector() && second->isVector();
  const Size size = isBlock ? sized(Size::kMatrix, first.size.rows, second->size.rows)
                            : (first.isVector() ? first : *second).size;
  const auto spread = [&](Id across, Id down) {
    return graph.times(Op::kTimes, down, across, first.size.rows, 1, second->size.rows);
  };
  const Id one = graph.number(1);
  // Counted through the whole matrix, a bad row or column could name a good entry.
  const auto orNaN = [&](Id index, int most) {
    return graph[index].table != nullptr ? index
                                         : graph.where(isBadIndex(index, most), graph.number(kNaN), index);
  };
  const Id before = graph.multiply(graph.subtract(orNaN(first.id, of.size.rows), one), graph.number(columns));
  const Id starts = spread(one, before);
  return {{graph.add(starts, spread(orNaN(second->id, columns), one)), Size::vector(size.terms())}, 1, size};
}

// None if they are known only as the run goes, or are out of range.
std::optional<Indices> Algebra::placesOf(const Selection& selection, int terms) const {
  const Table* rows = graph[selection.rows.id].table;
  if (rows == nullptr) return std::nullopt;
  Indices places;
  for (int at = 0; at < selection.rows.size.rows; ++at) {
    const double row = (*rows)[at % rows->size()];
    if (row < 1 || row * selection.length > terms) return std::nullopt;
    for (int term = 0; term < selection.length; ++term)
      places.push_back((static_cast<int>(row) - 1) * selection.length + term);
  }
  return places;
}

Value Algebra::picked(const Value& of, const Selection& selection) {
  const Table* rows = graph[selection.rows.id].table;
  const auto skips = [](double row, double next) { return next != row + 1; };
  const bool isAll = rows != nullptr && std::ssize(*rows) * selection.length == of.size.terms() &&
                     rows->front() == 1 && selection.size.terms() == of.size.terms() &&
                     std::ranges::adjacent_find(*rows, skips) == rows->end();
  if (isAll) return {of.id, selection.size};
  auto places = placesOf(selection, of.size.terms());
  if (!places) {
    Id source = whole(of);
    const Id rows = whole(selection.rows);
    if (graph[source].varies) source = spoiledByBadIndex(source, rows, of.size.terms() / selection.length);
    const Id entries = graph.insert({.op = Op::kPick,
                                     .terms = selection.size.terms(),
                                     .a = source,
                                     .b = rows,
                                     .detail = selection.length});
    return {entries, selection.size};
  }
  const formula::Node node = graph[of.id];
  if (node.op != Op::kCoordinate || node.terms == 1) return {graph.gather(of.id, *places), selection.size};
  for (int& place : *places) place = (*node.map)[place];
  return {graph.coordinates(node.a, std::move(*places)), selection.size};
}

Value Algebra::withPut(const Value& base, const Selection& selection, const Value& entries) {
  if (!entries.isNumber() && entries.size != selection.size)
    refuse("This part is " + selection.size.text() + ", and cannot take " + entries.size.text() + ".");
  const int terms = base.size.terms();
  if (const auto places = placesOf(selection, terms); places && formula::isConsecutive(*places)) {
    Table isPut(terms);
    for (const int place : *places) isPut[place] = 1;
    const Id placed = graph.addAt(kAbsent, entries.id, *places, terms);
    return {graph.where(graph.constant(std::move(isPut)), placed, base.id), base.size};
  }
  const Id put = graph.filled(entries.id, selection.size.terms());
  const Id rows = whole(selection.rows);
  const Id changed = graph.insert(
      {.op = Op::kPut, .terms = terms, .a = put, .b = rows, .c = whole(base), .detail = selection.length});
  return {spoiledByBadIndex(changed, rows, terms / selection.length), base.size};
}

}  // namespace hdlab::script
