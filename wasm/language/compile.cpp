// From syntax to graph. Each sum opens a level, whose terms are all the values that its index and those of
// the sums around it take together. A subexpression stays on the outermost level that it can.
#include <cmath>
#include <numeric>

#include "language/functions.hpp"
#include "language/powers.hpp"
#include "language/program.hpp"
#include "math/block.hpp"

namespace hdlab::formula {
namespace {

// The stated limit on a formula's size counts so many runs at once at most.
constexpr int kMostLanesCounted = 64;

struct Value {
  Id id;
  int level = 0;
};

struct Level {
  Indices parents;  // for each term, the term of the level above that it belongs to
  Id index = kAbsent;
  int above = 0;
};

// The innermost of the first `levels` levels whose index is used in `syntax`.
int levelNeededBy(const Syntax& syntax, int levels) {
  int level =
      syntax.form == Form::kIndex && syntax.number + 1 < levels ? static_cast<int>(syntax.number) + 1 : 0;
  for (const Syntax& part : syntax.parts) level = std::max(level, levelNeededBy(part, levels));
  return level;
}

class Compiler {
 public:
  Compiler(Program& program, int dimension)
      : graph_(program.graph),
        parts_(program.parts),
        point_(program.point),
        dimension_(dimension),
        levels_{{{0}}} {}

  Value read(const Syntax& syntax) {
    const Id first = graph_.size();
    const Value value = build(syntax);
    if (const Growth growth = growthOf(syntax, value.id);
        growth != Growth::kOther && !syntax.excerpt.empty()) {
      parts_.push_back({first, graph_.size(), growth, syntax.excerpt});
    }
    return value;
  }

 private:
  Growth growthOf(const Syntax& syntax, Id id) const {
    if (syntax.form == Form::kCall) return syntax.function->growth;
    if (syntax.form == Form::kPower) {
      const Node node = graph_[id];
      if (node.op == Op::kExp || (node.op == Op::kPower && graph_[node.b].varies))
        return Growth::kExponential;
      const bool isRoot =
          node.op == Op::kMultiply && graph_[node.b].op == Op::kIfNegative && graph_[node.a].op == Op::kPower;
      return isRoot ? Growth::kRoot : Growth::kOther;
    }
    const bool divides = (syntax.form == Form::kFactors || syntax.form == Form::kFraction) &&
                         graph_[id].op == Op::kDivide && graph_[graph_[id].b].varies;
    return divides ? Growth::kQuotient : Growth::kOther;
  }

  Value build(const Syntax& syntax) {
    const int place = syntax.form == Form::kNumber ? 0 : static_cast<int>(syntax.number);
    switch (syntax.form) {
      case Form::kNumber: return {graph_.number(syntax.number)};
      case Form::kDimension: return {graph_.number(dimension_)};
      case Form::kParameter: return {graph_.parameter(place)};
      case Form::kIndex: return {levels_[place + 1].index, place + 1};
      case Form::kCoordinate: return coordinate(syntax);
      case Form::kBrackets:
      case Form::kFraction: return read(syntax.parts[0]);
      case Form::kNegation: return combine(Op::kMultiply, read(syntax.parts[0]), {graph_.number(-1)});
      case Form::kTerms: return chain(syntax, Op::kAdd, Op::kSubtract);
      case Form::kFactors: return chain(syntax, Op::kMultiply, Op::kDivide);
      case Form::kPower: return power(syntax.parts[0], syntax.parts[1]);
      case Form::kCall: return call(syntax);
      case Form::kVector: return {vector(syntax)};
      case Form::kNorm: return norm(syntax);
      case Form::kLogSumExp: return {logSumExpOf(graph_, vector(syntax.parts[0]))};
      default: return range(syntax);
    }
  }

  Id lift(Value value, int level) {
    if (value.level == level) return value.id;
    return graph_.gather(lift(value, levels_[level].above), levels_[level].parents);
  }

  Value combine(Op op, Value a, Value b) {
    const int level = std::max(a.level, b.level);
    const Id left = lift(a, level);
    return {graph_.apply(op, left, lift(b, level)), level};
  }

  Value chain(const Syntax& syntax, Op op, Op inverse) {
    Value total = read(syntax.parts[0]);
    for (const Syntax& part : std::span(syntax.parts).subspan(1)) {
      total = combine(part.inverse ? inverse : op, total, read(part));
    }
    return total;
  }

  Value call(const Syntax& syntax) {
    const auto build = syntax.function->build;
    Value total = read(syntax.parts[0]);
    if (syntax.parts.size() == 1) return {build(graph_, total.id, kAbsent), total.level};
    for (const Syntax& part : std::span(syntax.parts).subspan(1)) {
      const Value next = read(part);
      const int level = std::max(total.level, next.level);
      const Id left = lift(total, level);
      total = {build(graph_, left, lift(next, level)), level};
    }
    return total;
  }

  Value power(const Syntax& baseSyntax, const Syntax& exponentSyntax) {
    const Value exponent = read(exponentSyntax);
    const double half = graph_.valueOf(exponent.id) / 2;
    // An even power of the Euclidean norm needs no root.
    if (baseSyntax.form == Form::kNorm && baseSyntax.parts.size() == 1 && half == std::round(half)) {
      const Id entries = vector(baseSyntax.parts[0]);
      const Id squares = graph_.reduce(Op::kSum, graph_.multiply(entries, entries), dimension_);
      return {raise(graph_, squares, graph_.number(half), 1)};
    }
    const Value base = read(baseSyntax);
    const int level = std::max(base.level, exponent.level);
    const Id lifted = lift(base, level);
    return {raise(graph_, lifted, lift(exponent, level), signOfOddRoot(exponentSyntax, dimension_)), level};
  }

  Id vector(const Syntax& syntax) {
    const int own = static_cast<int>(levels_.size());
    if (levelNeededBy(syntax, own) > 0) {
      throw Error{"A norm or logsumexp cannot depend on the index of a sum around it. Write it as a sum.",
                  syntax.position};
    }
    graph_.reserve(dimension_);
    if (isWholeVector(syntax)) return graph_.coordinates(point_, consecutive(dimension_));
    Table index(dimension_);
    std::iota(index.begin(), index.end(), 1);
    levels_.push_back({Indices(dimension_), graph_.constant(std::move(index))});
    const Id entries = lift(read(syntax.parts[0]), own);
    levels_.pop_back();
    // Where they are all the same, as in x^0, they are one term so far.
    return graph_[entries].terms == dimension_
               ? entries
               : graph_.regroup(Op::kGather, entries, Indices(dimension_), dimension_);
  }

  Value norm(const Syntax& syntax) {
    const Value q = syntax.parts.size() == 1 ? Value{graph_.number(2)} : read(syntax.parts[1]);
    if (q.level > 0 || graph_[q.id].varies || graph_.valueOf(q.id) <= 0) {
      throw Error{"The q of a norm must be above 0, and cannot depend on a coordinate or an index.",
                  syntax.parts[1].position};
    }
    return {normOf(graph_, vector(syntax.parts[0]), q.id)};
  }

  // The terms of an index or a bound: one, or one for each term of its level.
  Indices wholeNumbers(Id id, int position, const std::string& what) {
    if (graph_[id].op != Op::kConstant) {
      throw Error{what + " must be a whole number made of numbers, n and the indices of sums. " +
                      "Write n for the dimension.",
                  position};
    }
    graph_.reserve(graph_[id].terms);
    Indices numbers;
    for (const double value : *graph_[id].table) {
      if (std::abs(value) > 1e9) throw Error{what + " is beyond the limit of 1e9.", position};
      numbers.push_back(static_cast<int>(std::round(value)));
      if (std::abs(value - numbers.back()) <= 1e-14 * std::abs(value)) continue;
      throw Error{what + " is not a whole number in dimension " + std::to_string(dimension_) + ".", position,
                  dimension_ + 1};
    }
    return numbers;
  }

  Value coordinate(const Syntax& syntax) {
    const Value index = read(syntax.parts[0]);
    Indices indices = wholeNumbers(index.id, syntax.parts[0].position, "This index");
    const auto [least, most] = std::minmax_element(indices.begin(), indices.end());
    if (*least < 1 || *most > dimension_) {
      throw Error{"There is no coordinate with index " + std::to_string(*least < 1 ? *least : *most) +
                      ": they count from 1 to the dimension, which is " + std::to_string(dimension_) + ".",
                  syntax.position, std::max(*most, dimension_ + 1 - std::min(*least, 0))};
    }
    for (int& fromZero : indices) --fromZero;
    return {graph_.coordinates(point_, std::move(indices)), index.level};
  }

  Indices bound(const Syntax& syntax, int level) {
    Indices numbers = wholeNumbers(lift(read(syntax), level), syntax.position, "This bound");
    numbers.resize(levels_[level].parents.size(), int{numbers[0]});
    return numbers;
  }

  Value range(const Syntax& syntax) {
    const int own = static_cast<int>(levels_.size());
    const int level = levelNeededBy(syntax, own);
    const Indices from = bound(syntax.parts[0], level);
    const Indices to = bound(syntax.parts[1], level);
    const int outerTerms = static_cast<int>(from.size());
    // Counting the bookkeeping of each term first refuses a sum that is far too large before any is built.
    for (int term = 0; term < outerTerms; ++term)
      graph_.reserve(1 + 4.0 * std::max(0, to[term] - from[term] + 1));
    Indices parents;
    Table index;
    for (int term = 0; term < outerTerms; ++term) {
      for (int value = from[term]; value <= to[term]; ++value) {
        parents.push_back(term);
        index.push_back(value);
      }
    }
    const bool isSum = syntax.form == Form::kSum;
    if (parents.empty()) return {graph_.number(isSum ? 0 : 1)};
    levels_.push_back({std::move(parents), graph_.constant(std::move(index)), level});
    const Id term = lift(read(syntax.parts[2]), own);
    const Id total =
        graph_.regroup(isSum ? Op::kScatter : Op::kProduct, term, levels_.back().parents, outerTerms);
    levels_.pop_back();
    return {total, level};
  }

  Graph& graph_;
  std::vector<Part>& parts_;
  Id point_;
  int dimension_;
  std::vector<Level> levels_;
};

}  // namespace

Program compile(const Formula& formula, int dimension, Output output) {
  // The limit on size is for what is run; the bound on rounding is taken once, for one point.
  const int width = output == Output::kValue ? std::min(widestBlock(dimension), kMostLanesCounted) : 0;
  try {
    Program program(Graph(width), dimension);
    const Id value = Compiler(program, dimension).read(formula.root).id;
    program.typedNodes = program.graph.size();
    const Derivatives found = differentiate(program.graph, program.point, value, output);
    program.value = found.value;
    program.gradient = found.gradient;
    return program;
  } catch (const TooLarge& limit) {
    throw Error{"With its sums expanded in this dimension, the formula is larger than the limit of " +
                    std::to_string(limit.mostTerms) + " operations.",
                0};
  }
}

}  // namespace hdlab::formula
