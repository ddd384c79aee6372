// Reverse mode on the graph itself: each node's adjoint, ∂value/∂node, becomes further nodes. So the
// gradient shares subexpressions with the value, and its constant factors are multiplied out once.
#include "language/program.hpp"
#include "math/pack.hpp"

namespace hdlab::formula {
namespace {

constexpr double kUnitRoundoff = 0x1p-53;

// The nodes that can overflow while the value stays finite and right, as exp does in 1/(1 + exp(x)). Their
// adjoint is then 0, and their slope infinite. A logarithm would have brought such a number back into range,
// so what lies under one is lost and not hidden, unless the logarithm has a stand-in.
std::vector<char> hiddenNodes(const Program& program) {
  std::vector<char> hidden(program.typedNodes);
  std::vector<char> hasStandIn(program.typedNodes);
  for (Id id = program.value; id >= 0; --id) {
    const Node node = program.graph[id];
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
  explicit Reverse(Program& program)
      : program_(program),
        graph_(program.graph),
        adjoints_(program.typedNodes),
        hidden_(hiddenNodes(program)),
        one_(graph_.number(1)) {}

  void run() {
    send(program_.value, {one_, one_}, 1);
    for (Id id = program_.value; id >= 0; --id) {
      isHidden_ = hidden_[id] != 0;
      if (adjoints_[id].scale != kAbsent) visit(id, adjoints_[id]);
    }
  }

  // Each operation errs by about one rounding of its result, which reaches the value through its adjoint.
  Id roundingError() {
    Id total = graph_.number(0);
    for (Id id = 0; id <= program_.value; ++id) {
      const Node node = graph_[id];
      if (adjoints_[id].scale == kAbsent || node.op == Op::kCoordinate || node.op == Op::kGather) continue;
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
    Id& part = isScale(by) ? value.scale : value.factor;
    const bool guarded = isHidden_ && op == Op::kMultiply && graph_[part].varies && graph_[by].varies &&
                         canOverflow(graph_[by].op);
    part = graph_.apply(guarded ? Op::kTimesOrZero : op, part, by);
    return value;
  }
  Scaled scaled(Scaled value, double by) { return times(value, graph_.number(by)); }

  // Adds to an operand's adjoint. One that stood in each of `terms` terms gets the sum over them.
  void send(Id to, Scaled slope, int terms) {
    if (!graph_[to].varies) return;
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

  void visit(Id id, Scaled adjoint) {
    const Node node = graph_[id];
    switch (node.op) {
      case Op::kCoordinate: program_.gradient.push_back({id, adjoint}); return;
      case Op::kSum: send(node.a, adjoint, node.detail); return;
      case Op::kWithSlope: send(node.a, timesProduct(adjoint, node.c), graph_[node.a].terms); return;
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
      case Op::kFloor: return;
      default: break;
    }
    if (node.op == Op::kMultiply && node.a == node.b) {
      send(node.a, scaled(times(adjoint, node.a), 2), node.terms);
      return;
    }
    if (graph_[node.a].varies) send(node.a, throughFirst(id, adjoint), node.terms);
    if (node.b != kAbsent && graph_[node.b].varies) send(node.b, throughSecond(id, adjoint), node.terms);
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

  Program& program_;
  Graph& graph_;
  std::vector<Scaled> adjoints_;
  std::vector<char> hidden_;
  bool isHidden_ = false;  // the node that is being visited
  Id one_;
};

}  // namespace

void differentiate(Program& program, Output output) {
  Reverse reverse(program);
  reverse.run();
  if (output == Output::kValue) return;
  program.value = reverse.roundingError();
  program.gradient.clear();
}

}  // namespace hdlab::formula
