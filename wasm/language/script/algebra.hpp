// Numbers, vectors and matrices as nodes of a graph, and the operations that check their shapes.
#pragma once

#include <optional>
#include <span>

#include "language/graph.hpp"
#include "language/script/script.hpp"

namespace hdlab::script {

using formula::Graph;
using formula::Id;
using formula::Indices;
using formula::kAbsent;
using formula::Op;
using formula::Table;

// Larger constants are computed by a tape, after the text has been checked.
inline constexpr int kMostFolded = 4096;
inline constexpr double kMostEntries = 1e7;

struct Size {
  enum Rank : std::uint8_t { kNumber, kVector, kMatrix };

  Rank rank = kNumber;
  int rows = 1;
  int columns = 1;

  static Size vector(int length) { return {kVector, length}; }
  int terms() const { return rows * columns; }
  // "a number", "a vector of length 3", "a 2 × 3 matrix"
  std::string text() const;
  bool operator==(const Size&) const = default;
};

// What compiling shows of a text's parts, for writing it in another language.
struct Annotations {
  std::map<const Syntax*, Size> sizes;
  std::multimap<const Syntax*, int> places;  // of a draw, for each turn of the loops around it
};

// Its node has all its terms, row by row, or one that stands for them all.
struct Value {
  Id id;
  Size size = {};
  const std::string* state = nullptr;  // the name of the state that it was read from

  bool isNumber() const { return size.rank == Size::kNumber; }
  bool isVector() const { return size.rank == Size::kVector; }
  bool isMatrix() const { return size.rank == Size::kMatrix; }
};

// Entries of a value: rows of `length` terms each, by their numbers from 1.
struct Selection {
  Value rows;
  int length;
  Size size;
};

// Its operations throw an Error at `position`.
class Algebra {
 public:
  explicit Algebra(Graph& nodes) : graph(nodes) {}
  virtual ~Algebra() = default;

  [[noreturn]] void refuse(std::string message) const { throw Error{std::move(message), position}; }

  Value number(double value) { return {graph.number(value)}; }
  Id whole(const Value& value) { return graph.filled(value.id, value.size.terms()); }
  // A size that is within the limit.
  Size sized(Size::Rank rank, double rows, double columns = 1) const;
  // The value of a number that must be known before the run.
  double known(const Value& value, const std::string& what);
  int count(const Value& value, const std::string& what = "A size");

  // Brings two values to one size, for an operation on each entry.
  Size match(Value& a, Value& b, bool addsToRows = false);
  Value each(Op op, Value a, Value b);
  // 1 where it is not 0.
  Id truthOf(Id id);

  Value product(Value a, Value b, bool transposesFirst);
  Value transposed(const Value& matrix);
  Value joined(std::span<const Value> pieces, Size size);
  Value range(const Value& from, const Value& to);

  // `second` may be null.
  Selection select(const Value& of, const Value& first, const Value* second);
  Value picked(const Value& of, const Selection& selection);
  Value withPut(const Value& base, const Selection& selection, const Value& entries);

  // These give the value that size or rank, if it is a state that has been a number so far, or else refuse
  // it.
  void requireVector(Value& value, int likelyLength, const std::string& user);
  void requireMatrix(const Value& value, const std::string& user, bool isSquare = false) const;

  // The run fails where `bad` is not 0.
  virtual void failWhere(Id bad, const std::string& message) = 0;
  // A state's first value may be a number, whatever its shape. False if the value is no such state.
  virtual bool widen(Value& value, Size size) = 0;
  // The parameter at this place decides a size, so the text must be compiled again with its value.
  virtual void fixParameter(int /*place*/) {}
  // Told of each value that is summed over its first axis.
  virtual void noteSum(const Value& /*value*/) {}

  Graph& graph;
  int position = 0;
  int dimension = 0;
  Id active = kAbsent;  // 1 for the runs that are in the present branch; absent where there are no branches

 private:
  // 1 for each term that is not a whole number from 1 to `most`.
  Id isBadIndex(Id index, int most);
  Id spoiledByBadIndex(Id value, Id index, int most);
  void checkIndex(const Value& index, int most);
  void addSlopes(Id id, double factor, int depth, std::map<Id, double>& slopes);
  std::optional<Indices> placesOf(const Selection& selection, int terms) const;
};

}  // namespace hdlab::script
