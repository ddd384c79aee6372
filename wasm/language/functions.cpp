#include "language/functions.hpp"

#include <numbers>

#include "language/powers.hpp"
#include "language/spelling.hpp"

namespace hdlab::formula {
namespace {

using std::numbers::ln2;

Id negated(Graph& g, Id a) { return g.multiply(a, g.number(-1)); }
Id inverted(Graph& g, Id a) { return g.divide(g.number(1), a); }
Id positivePart(Graph& g, Id a) { return g.apply(Op::kMax, a, g.number(0)); }

template <Op op>
Id plain(Graph& g, Id a, Id b) {
  return g.apply(op, a, b);
}

template <Op op>
Id oneOver(Graph& g, Id a, Id /*b*/) {
  return inverted(g, g.apply(op, a));
}

template <Op op>
Id ofOneOver(Graph& g, Id a, Id /*b*/) {
  return g.apply(op, inverted(g, a));
}

// u, if `sum` is exp(u) plus a constant.
Id exponentIn(const Graph& g, Id sum) {
  const Node node = g[sum];
  if (node.op != Op::kAdd) return kAbsent;
  const bool isFirst = g[node.a].varies;
  const Node term = g[isFirst ? node.a : node.b];
  return term.op == Op::kExp && !g[isFirst ? node.b : node.a].varies ? term.a : kAbsent;
}

// Where exp(u) overflows, log(1 + exp(u)) is u to the last bit.
Id logarithm(Graph& g, Id a, Id /*b*/) {
  const Id exponent = exponentIn(g, a);
  const Id result = g.apply(Op::kLog, a);
  return exponent == kAbsent ? result : g.apply(Op::kUnlessOverflow, result, exponent);
}

Id logarithmOnePlus(Graph& g, Id a, Id /*b*/) {
  const Id result = g.apply(Op::kLog1p, a);
  return g[a].op == Op::kExp ? g.apply(Op::kUnlessOverflow, result, g[a].a) : result;
}

template <const double& factor>
Id scaledLogarithm(Graph& g, Id a, Id b) {
  const Id natural = logarithm(g, a, b);
  return g.multiply(natural, g.number(factor));
}

// t = exp(-|a|), from which the sigmoid and its relatives are made without overflow.
Id decay(Graph& g, Id a) { return g.apply(Op::kExp, negated(g, g.apply(Op::kAbs, a))); }

// 1/(1 + t) on the right and t/(1 + t) on the left, with the slope t/(1 + t)².
Id sigmoid(Graph& g, Id a, Id /*b*/) {
  const Id t = decay(g, a);
  const Id sum = g.add(t, g.number(1));
  const Id value = g.divide(g.apply(Op::kIfNegative, a, t), sum);
  return g.withSlope(a, value, g.divide(t, g.multiply(sum, sum)));
}

Id softplus(Graph& g, Id a, Id b) {
  const Id excess = g.apply(Op::kLog1p, decay(g, a));
  const Id value = g.add(positivePart(g, a), excess);
  return g.withSlope(a, value, sigmoid(g, a, b));
}

Id logSigmoid(Graph& g, Id a, Id b) { return negated(g, softplus(g, negated(g, a), b)); }

Id logit(Graph& g, Id a, Id /*b*/) { return g.apply(Op::kLog, g.divide(a, g.subtract(g.number(1), a))); }

Id logAddExp(Graph& g, Id a, Id b) {
  const Id excess = g.apply(Op::kLog1p, decay(g, g.subtract(a, b)));
  return g.add(g.apply(Op::kMax, a, b), excess);
}

// cosh a = 1 + 2 sinh²(a/2), which keeps its digits near 0. Far out, the result is |a| - log 2.
Id logCosh(Graph& g, Id a, Id /*b*/) {
  const Id half = g.apply(Op::kSinh, g.multiply(a, g.number(0.5)));
  const Id square = g.multiply(half, half);
  const Id near = g.apply(Op::kLog1p, g.add(square, square));
  const Id size = g.apply(Op::kAbs, a);
  const Id value = g.apply(Op::kUnlessOverflow, near, g.subtract(size, g.number(ln2)));
  return g.withSlope(a, value, g.apply(Op::kTanh, a));
}

Id relu(Graph& g, Id a, Id /*b*/) {
  const Id value = positivePart(g, a);
  return g.withSlope(a, value, g.apply(Op::kSign, value));
}

Id cubeRoot(Graph& g, Id a, Id /*b*/) { return raise(g, a, g.number(1.0 / 3), -1); }
Id powerOfTwo(Graph& g, Id a, Id /*b*/) { return raise(g, g.number(2), a); }
Id ceiling(Graph& g, Id a, Id /*b*/) { return negated(g, g.apply(Op::kFloor, negated(g, a))); }

using enum Arguments;

constexpr auto kBuiltins = std::to_array<Builtin>({
    {"abs fabs absolute", plain<Op::kAbs>, "magnitude(#)", kOne, Growth::kOther, "\\left|#\\right|"},
    {"sqrt", plain<Op::kSqrt>, "np.sqrt(#)", kOne, Growth::kRoot, "\\sqrt{#}"},
    {"cbrt", cubeRoot, "odd_root(#, 3)", kOne, Growth::kRoot, "\\sqrt[3]{#}"},
    {"exp", plain<Op::kExp>, "np.exp(#)", kOne, Growth::kExponential},
    {"exp2", powerOfTwo, "np.exp2(#)", kOne, Growth::kExponential},
    {"expm1", plain<Op::kExpm1>, "np.expm1(#)", kOne, Growth::kExponential},
    {"log ln", logarithm, "np.log(#)", kOne, Growth::kLogarithm},
    {"log1p", logarithmOnePlus, "np.log1p(#)", kOne, Growth::kLogarithm},
    {"log2", scaledLogarithm<std::numbers::log2e>, "np.log2(#)", kOne, Growth::kLogarithm,
     "\\log_{2}\\left(#\\right)"},
    {"log10", scaledLogarithm<std::numbers::log10e>, "np.log10(#)", kOne, Growth::kLogarithm,
     "\\log_{10}\\left(#\\right)"},
    {"sin", plain<Op::kSin>, "np.sin(#)"},
    {"cos", plain<Op::kCos>, "np.cos(#)"},
    {"tan tg", plain<Op::kTan>, "np.tan(#)"},
    {"sec", oneOver<Op::kCos>, "(1 / np.cos(#))"},
    {"csc cosec", oneOver<Op::kSin>, "(1 / np.sin(#))"},
    {"cot cotan ctg", oneOver<Op::kTan>, "(1 / np.tan(#))"},
    {"asin arcsin", plain<Op::kAsin>, "np.arcsin(#)"},
    {"acos arccos", plain<Op::kAcos>, "np.arccos(#)"},
    {"atan arctan arctg", plain<Op::kAtan>, "np.arctan(#)"},
    {"asec arcsec", ofOneOver<Op::kAcos>, "np.arccos(1 / (#))"},
    {"acsc arccsc", ofOneOver<Op::kAsin>, "np.arcsin(1 / (#))"},
    {"atan2 arctan2", plain<Op::kAtan2>, "angle(#)", kTwo},
    {"sinh", plain<Op::kSinh>, "np.sinh(#)", kOne, Growth::kHyperbolic},
    {"cosh", plain<Op::kCosh>, "np.cosh(#)", kOne, Growth::kHyperbolic},
    {"tanh", plain<Op::kTanh>, "np.tanh(#)"},
    {"sech", oneOver<Op::kCosh>, "(1 / np.cosh(#))"},
    {"csch cosech", oneOver<Op::kSinh>, "(1 / np.sinh(#))"},
    {"coth", oneOver<Op::kTanh>, "(1 / np.tanh(#))"},
    {"asinh arcsinh arsinh argsinh", plain<Op::kAsinh>, "np.arcsinh(#)", kOne, Growth::kLogarithm},
    {"acosh arccosh arcosh argcosh", plain<Op::kAcosh>, "np.arccosh(#)", kOne, Growth::kLogarithm},
    {"atanh arctanh artanh argtanh", plain<Op::kAtanh>, "np.arctanh(#)"},
    {"asech arcsech arsech", ofOneOver<Op::kAcosh>, "np.arccosh(1 / (#))"},
    {"acsch arccsch arcsch", ofOneOver<Op::kAsinh>, "np.arcsinh(1 / (#))"},
    {"acoth arccoth arcoth", ofOneOver<Op::kAtanh>, "np.arctanh(1 / (#))"},
    {"sigmoid expit logistic", sigmoid, "sigmoid(#)"},
    {"logsigmoid", logSigmoid, "(-log_sum_exp(0, -(#)))"},
    {"logit", logit, "(2 * np.arctanh(2 * (#) - 1))"},
    {"softplus log1pexp", softplus, "log_sum_exp(0, #)"},
    {"logcosh", logCosh, "log_cosh(#)"},
    {"logaddexp", logAddExp, "log_sum_exp(#)", kTwoOrMore},
    {"hypot", plain<Op::kHypot>, "hypot(#)", kTwoOrMore},
    {"relu", relu, "relu(#)"},
    {"sign sgn signum", plain<Op::kSign>, "np.sign(np.real(#))"},
    {"floor", plain<Op::kFloor>, "np.floor(np.real(#))", kOne, Growth::kOther,
     "\\left\\lfloor #\\right\\rfloor"},
    {"ceil ceiling", ceiling, "np.ceil(np.real(#))", kOne, Growth::kOther, "\\left\\lceil #\\right\\rceil"},
    {"min minimum fmin", plain<Op::kMin>, "least(#)", kTwoOrMore},
    {"max maximum fmax", plain<Op::kMax>, "greatest(#)", kTwoOrMore},
    {.names = "pow power", .arguments = kBaseAndExponent},
    {.names = "nthroot", .arguments = kRadicandAndDegree},
    {.names = "square", .arguments = kBaseOfSquare},
    {.names = "clip clamp", .arguments = kValueAndBounds},
    {.names = "frac dfrac tfrac cfrac", .arguments = kFraction},
    {.names = "sum", .arguments = kSummed},
    {.names = "mean", .arguments = kAveraged},
    {.names = "prod", .arguments = kMultiplied},
    {.names = "dot", .arguments = kTwoVectors},
    {.names = "norm", .arguments = kVectorAndOrder},
    {.names = "logsumexp", .arguments = kVectorOfExponents},
});

}  // namespace

std::span<const Builtin> builtins() { return kBuiltins; }

const Builtin* builtinNamed(std::string_view lowerCase) {
  if (lowerCase.size() < 2) return nullptr;
  for (const Builtin& builtin : kBuiltins) {
    if (isListed(lowerCase, builtin.names)) return &builtin;
  }
  return nullptr;
}

std::string filledIn(std::string_view pattern, const std::string& arguments) {
  return std::string(pattern).replace(pattern.find('#'), 1, arguments);
}

Id logSumExpOf(Graph& graph, Id vector) {
  const int terms = graph[vector].terms;
  const Id largest = graph.reduce(Op::kLargest, vector, terms);
  const Id weights = graph.apply(Op::kExp, graph.subtract(vector, largest));
  const Id total = graph.reduce(Op::kSum, weights, terms);
  const Id value = graph.add(largest, graph.apply(Op::kLog, total));
  return graph.withSlope(vector, value, graph.divide(weights, total));
}

}  // namespace hdlab::formula
