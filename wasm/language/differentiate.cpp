// Reverse mode on the graph itself: each node's adjoint, ∂value/∂node, becomes further nodes. So the
// gradient shares subexpressions with the value, and its constant factors are multiplied out once.
#include <algorithm>
#include <map>
#include <numeric>

#include "language/program.hpp"
#include "math/pack.hpp"

namespace hdlab::formula {
namespace {

constexpr double kUnitRoundoff = 0x1p-53;

// scale · factor, where the scale is the same for all terms and at every point.
struct Scaled {
  Id scale = kAbsent;
  Id factor = kAbsent;
};

// What the terms of one kCoordinate node add to the gradient.
struct Share {
  const Indices* coordinates;
  Scaled slope;
};

// The nodes that can overflow while the value stays finite and right, as exp does in 1/(1 + exp(x)). Their
// adjoint is then 0, and their slope infinite. A logarithm would have brought such a number back into range,
// so what lies under one is lost and not hidden, unless the logarithm has a stand-in.
std::vector<char> hiddenNodes(const Graph& graph, Id value) {
  std::vector<char> hidden(value + 1);
  std::vector<char> hasStandIn(value + 1);
  for (Id id = value; id >= 0; --id) {
    const Node node = graph[id];
    bool first = hidden[id] != 0;
    bool second = first;
    switch (node.op) {
      case Op::kLog:
      case Op::kLog1p:
      case Op::kAsinh:
      case Op::kAcosh: first = hasStandIn[id] != 0; break;
      case Op::kUnlessOverflow: hasStandIn[node.a] = 1; break;
      case Op::kDivide: second = true; break;
      case Op::kMin:
      case Op::kMax:
      case Op::kExp:
      case Op::kExpm1:
      case Op::kAtan:
      case Op::kAtan2:
      case Op::kTanh:
      case Op::kPower:
      case Op::kSignedPower:
      case Op::kWithSlope: first = second = true; break;
      default: break;
    }
    if (first && node.a != kAbsent) hidden[node.a] = 1;
    if (second && node.b != kAbsent) hidden[node.b] = 1;
  }
  return hidden;
}

bool canOverflow(Op op) {
  return op != Op::kCoordinate && op != Op::kSign && op != Op::kSin && op != Op::kCos;
}

class Reverse {
 public:
  Reverse(Graph& graph, Id value)
      : graph_(graph),
        value_(value),
        adjoints_(value + 1),
        hidden_(hiddenNodes(graph, value)),
        optional_(value + 1),
        one_(graph_.number(1)) {}

  void run() {
    send(value_, {one_, one_}, 1);
    for (Id id = value_; id >= 0; --id) {
      isHidden_ = hidden_[id] != 0;
      taken_ = optional_[id] != 0 ? adjoints_[id].factor : kAbsent;
      if (adjoints_[id].scale != kAbsent) visit(id, adjoints_[id]);
    }
  }

  // In the order of their first coordinates.
  Id gradient(int dimension) {
    Id total = kAbsent;
    for (const auto& [first, share] : shares_)
      total = graph_.addAt(total, whole(share.slope), *share.coordinates, dimension);
    return graph_.filled(total == kAbsent ? graph_.number(0) : total, dimension);
  }

  // Each operation errs by about one rounding of its result, which reaches the value through its adjoint.
  Id roundingError() {
    Id total = graph_.number(0);
    for (Id id = 0; id <= value_; ++id) {
      const Node node = graph_[id];
      if (adjoints_[id].scale == kAbsent || isGather(node.op)) continue;
      isHidden_ = hidden_[id] != 0;
      const Id effect = graph_.apply(Op::kAbs, whole(times(adjoints_[id], id)));
      total = graph_.add(total, graph_.reduce(Op::kSum, effect, node.terms));
    }
    return graph_.multiply(total, graph_.number(kUnitRoundoff));
  }

 private:
  Id whole(Scaled value) { return graph_.multiply(value.scale, value.factor); }
  bool isScale(Id id) const { return !graph_[id].varies && graph_[id].terms == 1; }

  Scaled times(Scaled value, Id by, Op op = Op::kMultiply) {
    // Under a `where` the factor is masked, and an infinite scale would escape the mask.
    Id& part = isScale(by) && taken_ == kAbsent ? value.scale : value.factor;
    const bool guarded = isHidden_ && op == Op::kMultiply && graph_[part].varies && graph_[by].varies &&
                         canOverflow(graph_[by].op);
    part = graph_.apply(guarded ? Op::kTimesOrZero : op, part, by);
    return value;
  }
  Scaled scaled(Scaled value, double by) { return times(value, graph_.number(by)); }

  // Adds to an operand's adjoint. One that stood in each of `terms` terms gets the sum over them.
  void send(Id to, Scaled slope, int terms) {
    if (!graph_[to].varies) return;
    if (taken_ != kAbsent) optional_[to] = 1;
    if (graph_[to].terms == 1) slope.factor = graph_.reduce(Op::kSum, slope.factor, terms);
    Scaled& adjoint = adjoints_[to];
    if (adjoint.scale == kAbsent) {
      adjoint = slope;
    } else if (adjoint.scale == slope.scale) {
      adjoint.factor = graph_.add(adjoint.factor, slope.factor);
    } else {
      const Id before = whole(adjoint);
      adjoint = {one_, graph_.add(before, whole(slope))};
    }
  }

  // The side that a `where` does not take has the adjoint 0, and adds nothing even if its slope is NaN.
  void sendIfTaken(Id to, Scaled slope, int terms) {
    if (taken_ != kAbsent && slope.factor != taken_)
      slope.factor = graph_.where(taken_, slope.factor, graph_.number(0));
    send(to, slope, terms);
  }

  void visitMatrices(Id id, Scaled adjoint) {
    const Node node = graph_[id];
    if (node.op == Op::kSlot) return;
    const Id weights = graph_.filled(adjoint.factor, node.terms);
    const auto sendTo = [&](Id operand, auto slope) {
      if (graph_[operand].varies) send(operand, {adjoint.scale, slope()}, graph_[operand].terms);
    };
    const auto sameRows = [&](Op op, int terms, Id a, Id c = kAbsent) {
      return graph_.insert({.op = op, .terms = terms, .a = a, .b = node.b, .c = c, .detail = node.detail});
    };
    // u vᵀ, for matrices of `columns` columns.
    const auto timesTransposed = [&](Id u, int uRows, Id v, int vRows, int columns) {
      return graph_.times(Op::kTimes, u, graph_.transposed(v, vRows, columns), uRows, columns, vRows);
    };
    switch (node.op) {
      case Op::kTimes:
      case Op::kTransposedTimes: {
        const int columns = node.detail;
        const int rows = node.terms / columns;
        const int inner = graph_[node.b].terms / columns;
        const bool isPlain = node.op == Op::kTimes;
        sendTo(node.a, [&] {
          return isPlain ? timesTransposed(weights, rows, node.b, inner, columns)
                         : timesTransposed(node.b, inner, weights, rows, columns);
        });
        const Op other = isPlain ? Op::kTransposedTimes : Op::kTimes;
        return sendTo(node.b, [&] { return graph_.times(other, node.a, weights, inner, rows, columns); });
      }
      case Op::kSolve: {
        const int size = node.detail;
        const Id back = graph_.insert({.op = Op::kSolve,
                                       .terms = node.terms,
                                       .a = graph_.transposed(node.a, size, size),
                                       .b = weights,
                                       .detail = size});
        sendTo(node.b, [&] { return back; });
        return sendTo(node.a, [&] {
          return graph_.multiply(timesTransposed(back, size, id, size, node.terms / size), graph_.number(-1));
        });
      }
      case Op::kEigenvalue:
        return sendTo(node.a, [&] {
          const Id vector = sameRows(Op::kEigenvector, node.detail, node.a);
          return graph_.multiply(weights, timesTransposed(vector, node.detail, vector, node.detail, 1));
        });
      case Op::kPolar:
        return sendTo(node.a, [&] {
          return graph_.insert(
              {.op = Op::kPolarSlope, .terms = node.terms, .a = node.a, .b = weights, .detail = node.detail});
        });
      case Op::kPick:
        return sendTo(node.a, [&] { return sameRows(Op::kAddPicked, graph_[node.a].terms, weights); });
      case Op::kPut:
        sendTo(node.a, [&] {
          // Of the entries that are put in one place, only the last stays.
          const int terms = graph_[node.b].terms * node.detail;
          Table numbers(terms);
          std::iota(numbers.begin(), numbers.end(), 0);
          const Id own = graph_.constant(std::move(numbers));
          const Id last = sameRows(Op::kPut, node.terms, own, graph_.filled(one_, node.terms));
          return graph_.multiply(graph_.apply(Op::kEqual, sameRows(Op::kPick, terms, last), own),
                                 sameRows(Op::kPick, terms, weights));
        });
        return sendTo(node.c, [&] { return sameRows(Op::kPut, node.terms, graph_.number(0), weights); });
      default: return;
    }
  }

  void visit(Id id, Scaled adjoint) {
    const Node node = graph_[id];
    switch (node.op) {
      case Op::kCoordinate: shares_.emplace(node.map->front(), Share{node.map, adjoint}); return;
      case Op::kSum: send(node.a, adjoint, node.detail); return;
      case Op::kWithSlope: sendIfTaken(node.a, timesProduct(adjoint, node.c), graph_[node.a].terms); return;
      case Op::kWhere: {
        const Id zero = graph_.number(0);
        taken_ = adjoint.factor;
        send(node.b, {adjoint.scale, graph_.where(node.a, adjoint.factor, zero)}, node.terms);
        send(node.c, {adjoint.scale, graph_.where(node.a, zero, adjoint.factor)}, node.terms);
        return;
      }
      case Op::kAddAt:
        if (node.b != kAbsent) send(node.b, adjoint, node.terms);
        send(node.a, {adjoint.scale, graph_.gather(adjoint.factor, *node.map)},
             static_cast<int>(node.map->size()));
        return;
      case Op::kGather:
        adjoint.factor = graph_.regroup(Op::kScatter, adjoint.factor, *node.map, graph_[node.a].terms);
        send(node.a, adjoint, 1);
        return;
      case Op::kScatter:
      case Op::kProduct: {
        const int terms = static_cast<int>(node.map->size());
        adjoint.factor = graph_.gather(adjoint.factor, *node.map);
        if (node.op == Op::kProduct)
          adjoint = times(adjoint, graph_.regroup(Op::kOthers, node.a, *node.map, terms));
        send(node.a, adjoint, terms);
        return;
      }
      case Op::kIfNegative:
      case Op::kSign:
      case Op::kFloor:
      case Op::kLess:
      case Op::kLessOrEqual:
      case Op::kEqual:
      case Op::kUnequal: return;
      default: break;
    }
    if (!isTermByTerm(node.op)) return visitMatrices(id, adjoint);
    if (node.op == Op::kMultiply && node.a == node.b) {
      sendIfTaken(node.a, scaled(times(adjoint, node.a), 2), node.terms);
      return;
    }
    if (graph_[node.a].varies) sendIfTaken(node.a, throughFirst(id, adjoint), node.terms);
    if (node.b != kAbsent && graph_[node.b].varies)
      sendIfTaken(node.b, throughSecond(id, adjoint), node.terms);
  }

  Scaled timesProduct(Scaled value, Id by) {
    const Node node = graph_[by];
    return node.op == Op::kMultiply && isScale(node.a) ? times(times(value, node.a), node.b)
                                                       : times(value, by);
  }

  // 1 where min or max takes `own`, ½ at a tie, else 0.
  Scaled chosen(Scaled adjoint, Op op, Id own, Id other) {
    const Id lead = op == Op::kMax ? graph_.subtract(own, other) : graph_.subtract(other, own);
    return scaled(times(adjoint, graph_.add(one_, graph_.apply(Op::kSign, lead))), 0.5);
  }

  Id oneMinusSquare(Id a) {
    const Id difference = graph_.subtract(one_, a);
    return graph_.multiply(difference, graph_.add(one_, a));
  }

  // These three give 0 where the root or the length is 0.
  Scaled overRoot(Scaled adjoint, Id root) {
    return times(adjoint, graph_.apply(Op::kTame, graph_.divide(one_, root), root));
  }

  Id shareOf(Id side, Id length) {
    return graph_.divide(side, graph_.apply(Op::kMax, length, graph_.number(kLeastNormal)));
  }

  // side/(a² + b²), as in the slopes of atan2.
  Scaled turning(Scaled adjoint, const Node& node, Id side) {
    const Id length = graph_.apply(Op::kHypot, node.a, node.b);
    return overRoot(times(adjoint, shareOf(side, length)), length);
  }

  Scaled throughFirst(Id id, Scaled adjoint) {
    const Node node = graph_[id];
    const Id a = node.a;
    const auto by = [&](Op op) { return times(adjoint, graph_.apply(op, a)); };
    const auto onePlusSquare = [&](Id value) { return graph_.add(one_, graph_.multiply(value, value)); };
    switch (node.op) {
      case Op::kMultiply:
      case Op::kDivide: return times(adjoint, node.b, node.op);
      case Op::kMin:
      case Op::kMax: return chosen(adjoint, node.op, a, node.b);
      case Op::kAbs: return by(Op::kSign);
      case Op::kSqrt: return scaled(times(adjoint, graph_.apply(Op::kTame, graph_.divide(one_, id), a)), 0.5);
      case Op::kExp:
      case Op::kExpm1: return by(Op::kExp);
      case Op::kLog: return by(Op::kLogSlope);
      case Op::kLog1p: return times(adjoint, graph_.apply(Op::kLogSlope, graph_.add(one_, a)));
      case Op::kSin: return by(Op::kCos);
      case Op::kCos: return scaled(by(Op::kSin), -1);
      case Op::kTan: return times(adjoint, onePlusSquare(id));
      case Op::kAtan: return times(adjoint, onePlusSquare(a), Op::kDivide);
      case Op::kSinh: return by(Op::kCosh);
      case Op::kCosh: return by(Op::kSinh);
      case Op::kTanh: {
        const Id cosh = graph_.apply(Op::kCosh, a);
        return times(adjoint, graph_.multiply(cosh, cosh), Op::kDivide);
      }
      case Op::kAsin:
      case Op::kAcos:
        return scaled(overRoot(adjoint, graph_.apply(Op::kSqrt, oneMinusSquare(a))),
                      node.op == Op::kAsin ? 1 : -1);
      case Op::kAsinh: return times(adjoint, graph_.apply(Op::kHypot, a, one_), Op::kDivide);
      case Op::kAcosh: {
        const Id below = graph_.apply(Op::kSqrt, graph_.subtract(a, one_));
        return overRoot(adjoint, graph_.multiply(below, graph_.apply(Op::kSqrt, graph_.add(a, one_))));
      }
      case Op::kAtanh: return times(adjoint, oneMinusSquare(a), Op::kDivide);
      case Op::kAtan2: return turning(adjoint, node, node.b);
      case Op::kHypot: return times(adjoint, shareOf(a, id));
      case Op::kPower:
      case Op::kSignedPower: {
        const Op other = node.op == Op::kPower ? Op::kSignedPower : Op::kPower;
        const Id lower = graph_.apply(Op::kTame, graph_.apply(other, a, graph_.subtract(node.b, one_)), a);
        return times(times(adjoint, node.b), lower);
      }
      default: return adjoint;
    }
  }

  Scaled throughSecond(Id id, Scaled adjoint) {
    const Node node = graph_[id];
    switch (node.op) {
      case Op::kAdd: return adjoint;
      case Op::kSubtract: return scaled(adjoint, -1);
      case Op::kMultiply: return times(adjoint, node.a);
      case Op::kDivide: return scaled(times(times(adjoint, id), node.b, Op::kDivide), -1);
      case Op::kMin:
      case Op::kMax: return chosen(adjoint, node.op, node.b, node.a);
      case Op::kAtan2: return scaled(turning(adjoint, node, node.a), -1);
      case Op::kHypot: return times(adjoint, shareOf(node.b, id));
      case Op::kUnlessOverflow: return times(adjoint, graph_.apply(Op::kOverflowed, node.a));
      default: break;
    }
    const Id logarithm = graph_.apply(Op::kLog, graph_.apply(Op::kAbs, node.a));
    return times(times(adjoint, id), graph_.apply(Op::kTame, logarithm, node.a));
  }

  Graph& graph_;
  Id value_;
  std::vector<Scaled> adjoints_;
  std::vector<char> hidden_;
  std::vector<char> optional_;  // the nodes under a side of a `where`
  std::multimap<int, Share> shares_;
  // Of the node that is being visited.
  bool isHidden_ = false;
  Id taken_ = kAbsent;  // if it is optional: what is 0 where it is not taken
  Id one_;
};

}  // namespace

Derivatives differentiate(Graph& graph, Id point, Id value, Output output) {
  Reverse reverse(graph, value);
  reverse.run();
  const int dimension = graph[point].terms;
  if (output == Output::kValue) return {value, reverse.gradient(dimension)};
  const Id error = reverse.roundingError();
  return {error, graph.filled(graph.number(0), dimension)};
}

}  // namespace hdlab::formula
