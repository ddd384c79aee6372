#include "language/script/functions.hpp"

#include "language/powers.hpp"
#include "language/spelling.hpp"
#include "math/pack.hpp"

namespace hdlab::script {
namespace {

using Values = std::span<Value>;
constexpr int kMany = formula::kLongestFormula;

Id negated(Graph& g, Id a) { return g.multiply(a, g.number(-1)); }
Id total(Algebra& a, const Value& v) { return a.graph.reduce(Op::kSum, v.id, v.size.terms()); }

Value counting(Algebra& a, int count) { return a.range(a.number(1), a.number(count)); }

// Entries that tie share the slope, and NaN in any entry gives NaN.
Id greatest(Graph& g, Id v) {
  if (g[v].terms == 1) return v;
  const Id largest = g.reduce(Op::kLargest, v, g[v].terms);
  const Id value = g.add(largest, g.sum(g.where(g.apply(Op::kEqual, v, v), g.number(0), v)));
  const Id leads = g.apply(Op::kEqual, v, largest);
  return g.withSlope(v, value, g.divide(leads, g.sum(leads)));
}

template <Op op>
Value extreme(Algebra& a, Values v) {
  Graph& g = a.graph;
  if (v.size() == 1)
    return {op == Op::kMax ? greatest(g, v[0].id) : negated(g, greatest(g, negated(g, v[0].id)))};
  Value result = v[0];
  for (const Value& next : v.subspan(1)) result = a.each(op, result, next);
  return result;
}

template <Op op>
Value placeOfExtreme(Algebra& a, Values v) {
  Graph& g = a.graph;
  const int terms = v[0].size.terms();
  const Id entries = op == Op::kMax ? a.whole(v[0]) : negated(g, a.whole(v[0]));
  const Id isBehind = g.apply(Op::kLess, entries, g.reduce(Op::kLargest, entries, terms));
  const Id places = negated(g, counting(a, terms).id);
  return {g.apply(Op::kFloor,
                  negated(g, g.reduce(Op::kLargest, g.where(isBehind, g.number(-terms), places), terms)))};
}

Value norm(Algebra& a, Values v) {
  Graph& g = a.graph;
  a.noteSum(v[0]);
  if (v.size() == 2 && v[0].isMatrix())
    a.refuse(
        "norm(A, q) means different things for a matrix. Write norm(vec(A), q) for that of its entries.");
  if (v.size() == 2 && (!v[1].isNumber() || g[v[1].id].varies || g.valueOf(v[1].id) <= 0))
    a.refuse("The q of a norm must be a number above 0 that does not change during the run.");
  const double q = v.size() == 1 ? 2 : g.valueOf(v[1].id);
  const Id entries = a.whole(v[0]);
  if (q == 1) return {g.sum(g.apply(Op::kAbs, entries))};
  if (q == kInfinity) return {greatest(g, g.apply(Op::kAbs, entries))};
  if (q != 2) return {formula::normOf(g, entries, v[1].id)};
  const Id length = g.insert({.op = Op::kLength, .a = entries});
  return {g.withSlope(entries, length, g.divide(entries, g.apply(Op::kMax, length, g.number(kLeastNormal))))};
}

Value dot(Algebra& a, Values v) {
  if (v[0].isMatrix() || v[1].isMatrix())
    a.refuse("dot needs two vectors. For matrices, write A @ B or sum(A * B).");
  if (v[0].isNumber() && v[1].isNumber() && !a.widen(v[0], Size::vector(a.dimension)))
    return a.each(Op::kMultiply, v[0], v[1]);
  a.requireVector(v[0], v[1].size.rows, "dot");
  a.requireVector(v[1], v[0].size.rows, "dot");
  a.match(v[0], v[1]);
  return a.product(v[0], v[1], false);
}

Value outer(Algebra& a, Values v) {
  for (Value& side : v) a.requireVector(side, a.dimension, "outer");
  const Size size = a.sized(Size::kMatrix, v[0].size.rows, v[1].size.rows);
  return {a.graph.times(Op::kTimes, v[0].id, v[1].id, size.rows, 1, size.columns), size};
}

Value diagonal(Algebra& a, Value value) {
  if (!value.isMatrix()) a.requireVector(value, a.dimension, "diag");
  const auto [rank, rows, columns] = value.size;
  const Size size =
      value.isMatrix() ? Size::vector(std::min(rows, columns)) : a.sized(Size::kMatrix, rows, rows);
  Indices places(size.rows);
  for (int at = 0; at < size.rows; ++at) places[at] = at * ((value.isMatrix() ? columns : rows) + 1);
  Graph& g = a.graph;
  return {
      value.isMatrix() ? g.gather(value.id, places) : g.addAt(g.number(0), value.id, places, size.terms()),
      size};
}

Value identity(Algebra& a, int size) { return diagonal(a, {a.graph.number(1), Size::vector(size)}); }

Value concatenated(Algebra& a, Values v) {
  double rows = 0;
  for (const Value& piece : v) {
    if (piece.isMatrix() != v[0].isMatrix() || piece.size.columns != v[0].size.columns)
      a.refuse("concat cannot join " + v[0].size.text() + " and " + piece.size.text() + ".");
    rows += piece.size.rows;
  }
  return a.joined(v, a.sized(v[0].isMatrix() ? Size::kMatrix : Size::kVector, rows, v[0].size.columns));
}

Value reshaped(Algebra& a, Values v) {
  const Size size = sizeFrom(a, v.subspan(1));
  if (v[0].isNumber()) a.widen(v[0], Size::vector(size.terms()));
  if (size.terms() != v[0].size.terms())
    a.refuse("reshape cannot make " + size.text() + " of " + v[0].size.text() + ".");
  return {v[0].id, size};
}

template <bool ofColumns>
Value sums(Algebra& a, Values v) {
  a.requireMatrix(v[0], ofColumns ? "colsums" : "rowsums");
  return a.product(v[0], {a.graph.number(1), Size::vector(ofColumns ? v[0].size.rows : v[0].size.columns)},
                   ofColumns);
}

// The run fails with `message` if the result is not finite though the operands are.
Id decomposed(Algebra& a, Op op, int terms, const Value& matrix, Id b, const std::string& message) {
  Graph& g = a.graph;
  const Id entries = a.whole(matrix);
  const bool varies = g[entries].varies || (b != kAbsent && g[b].varies);
  const Id result = g.insert({.op = op,
                              .terms = terms,
                              .a = entries,
                              .b = b,
                              .c = varies ? a.active : kAbsent,
                              .detail = matrix.size.rows});
  const auto isFinite = [&](Id id) { return g.apply(Op::kEqual, g.sum(g.subtract(id, id)), g.number(0)); };
  const Id isSound = g.multiply(isFinite(entries), isFinite(b == kAbsent ? entries : b));
  if (!message.empty()) a.failWhere(g.apply(Op::kLess, isFinite(result), isSound), message);
  return result;
}

Value solved(Algebra& a, const Value& matrix, Value right) {
  if (right.isNumber()) a.requireVector(right, matrix.size.rows, "solve");
  if (right.size.rows != matrix.size.rows)
    a.refuse("The shapes do not fit for solve: " + matrix.size.text() + " and " + right.size.text() + ".");
  return {decomposed(a, Op::kSolve, right.size.terms(), matrix, a.whole(right), "The matrix is singular."),
          right.size};
}

template <bool isLeast>
Value eigenvalue(Algebra& a, Values v) {
  a.requireMatrix(v[0], isLeast ? "eigmin" : "eigmax", true);
  const auto signedOf = [&](Id id) { return isLeast ? negated(a.graph, id) : id; };
  return {signedOf(decomposed(a, Op::kEigenvalue, 1, {signedOf(v[0].id), v[0].size}, kAbsent,
                              "eigmin and eigmax need a symmetric matrix."))};
}

template <int fill>
Value filledWith(Algebra& a, Values v) {
  return {a.graph.number(fill), sizeFrom(a, v)};
}

template <int fill>
Value filledLike(Algebra& a, Values v) {
  return {a.graph.number(fill), v[0].size};
}

constexpr auto kRules = Function::kRules;

constexpr auto kFunctions = std::to_array<Function>({
    {"grad", "v", 1, 1,
     "The gradient of f at v, with the run's noise or minibatch. All calls in one step meet the same draw.",
     nullptr, "\\nabla f\\left(#\\right)", kRules},
    {"f", "v", 1, 1,
     "The function's value at v, without noise or penalty. It is infinite outside the function's domain.",
     nullptr, "f\\left(#\\right)", kRules},
    {"exactgrad", "v", 1, 1, "The gradient of f at v, without noise.", nullptr,
     "\\nabla_{\\text{exact}} f\\left(#\\right)", kRules},
    {"hess", "v", 1, 1, "The Hessian of f at v, from differences of gradients. It counts as n gradients.",
     nullptr, "\\nabla^2 f\\left(#\\right)", kRules},
    {"k", "p", 1, 1, "The method's kinetic energy at p.", nullptr, "k\\left(#\\right)", kRules},
    {"gradk", "p", 1, 1, "The gradient of the kinetic energy at p, with the run's noise on it.", nullptr,
     "\\nabla k\\left(#\\right)", kRules},
    {"prox",
     "v, s",
     2,
     2,
     "The y that minimizes s h(y) + ‖y − v‖²/2 for the penalty h. For a constraint, it is the projection.",
     nullptr,
     {},
     kRules},
    {"vertex",
     "g",
     1,
     1,
     "The point of the constraint's set that minimizes the inner product with g.",
     nullptr,
     {},
     kRules},
    {"penalty", "v", 1, 1, "The penalty h at v. For a constraint it is 0 on the set, and infinite outside.",
     nullptr, "h\\left(#\\right)", kRules},
    {"layer",
     "v, j",
     2,
     2,
     "The weight matrix of a network's layer j within the vector v. It can be assigned.",
     nullptr,
     {},
     kRules},
    {"sample",
     "m",
     1,
     1,
     "The rows 1 … m, or those of them that a minibatch has drawn.",
     nullptr,
     {},
     Function::kProblems},
    {"randn", "m, k", 0, 2, "A standard normal number, or a vector or matrix of them."},
    {"rand", "m, k", 0, 2, "A uniform number from 0 to below 1, or a vector or matrix of them."},
    {"randint", "m", 1, 1, "A uniform whole number from 1 to m."},
    {"where", "test, a, b", 3, 3, "a where the test holds, and b elsewhere. The other side is ignored."},
    {"mod", "a, b", 2, 2, "The remainder of a divided by b, with the sign of b.",
     [](Algebra& a, Values v) {
       const Value quotient = a.each(Op::kDivide, v[0], v[1]);
       return a.each(Op::kSubtract, v[0],
                     a.each(Op::kMultiply, v[1], {a.graph.apply(Op::kFloor, quotient.id), quotient.size}));
     }},
    {"clip clamp", "v, low, high", 3, 3, "Each entry of v, brought into the range from low to high.",
     [](Algebra& a, Values v) { return a.each(Op::kMin, a.each(Op::kMax, v[0], v[1]), v[2]); }},
    {"min minimum", "a, b", 1, kMany,
     "The least entry of one argument, or the lesser of several in each entry.", extreme<Op::kMin>},
    {"max maximum", "a, b", 1, kMany,
     "The greatest entry of one argument, or the greater of several in each entry.", extreme<Op::kMax>},
    {"argmin", "v", 1, 1, "The index of the least entry, and the first of them at a tie.",
     placeOfExtreme<Op::kMin>},
    {"argmax", "v", 1, 1, "The index of the greatest entry, and the first of them at a tie.",
     placeOfExtreme<Op::kMax>},
    {"sum", "v", 1, 1, "The sum of all entries.",
     [](Algebra& a, Values v) {
       a.noteSum(v[0]);
       return Value{total(a, v[0])};
     },
     "\\textstyle\\sum\\left(#\\right)"},
    {"mean", "v", 1, 1, "The mean of all entries.",
     [](Algebra& a, Values v) { return a.each(Op::kDivide, {total(a, v[0])}, a.number(v[0].size.terms())); }},
    {"logsumexp", "v", 1, 1, "The logarithm of the sum of the entries' exponentials, without overflow.",
     [](Algebra& a, Values v) { return Value{formula::logSumExpOf(a.graph, a.whole(v[0]))}; }},
    {"dot", "u, v", 2, 2, "The inner product of two vectors.", dot, "\\left\\langle #\\right\\rangle"},
    {"norm", "v, q", 1, 2, "The Euclidean norm of all entries, or a vector's q-norm, where q may be inf.",
     norm},
    {"rowsums", "A", 1, 1, "The vector of the sums of a matrix's rows.", sums<false>},
    {"colsums", "A", 1, 1, "The vector of the sums of a matrix's columns.", sums<true>},
    {"zeros", "m, k", 1, 2, "A vector or a matrix of zeros.", filledWith<0>},
    {"ones", "m, k", 1, 2, "A vector or a matrix of ones.", filledWith<1>},
    {"zeros_like", "v", 1, 1, "Zeros in the shape of v.", filledLike<0>},
    {"ones_like", "v", 1, 1, "Ones in the shape of v.", filledLike<1>},
    {"eye identity", "m", 1, 1, "The m × m identity matrix.",
     [](Algebra& a, Values v) { return identity(a, a.count(v[0])); }, "I_{#}"},
    {"range", "m", 1, 1, "The vector 1, 2, …, m.",
     [](Algebra& a, Values v) { return counting(a, a.count(v[0])); }, "\\left(1, \\dots, #\\right)"},
    {"outer", "u, v", 2, 2, "The matrix of the products u[i] v[j].", outer},
    {"diag", "v", 1, 1, "The diagonal matrix of a vector, or the diagonal of a matrix.",
     [](Algebra& a, Values v) { return diagonal(a, v[0]); }},
    {"concat", "u, v", 2, kMany, "Vectors and numbers one after another, or matrices one below another.",
     concatenated},
    {"rows", "A", 1, 1, "The number of rows.", [](Algebra& a, Values v) { return a.number(v[0].size.rows); }},
    {"cols", "A", 1, 1, "The number of columns.",
     [](Algebra& a, Values v) { return a.number(v[0].size.columns); }},
    {"length len numel", "v", 1, 1, "The number of a vector's entries.",
     [](Algebra& a, Values v) {
       if (v[0].isMatrix()) a.refuse("length means different things for a matrix. Write rows(A) or cols(A).");
       return a.number(v[0].size.rows);
     }},
    {"reshape", "v, m, k", 3, 3, "The entries of v as an m × k matrix, row by row.", reshaped},
    {"vec", "A", 1, 1, "The entries of a matrix as a vector, row by row.",
     [](Algebra&, Values v) { return Value{v[0].id, Size::vector(v[0].size.terms())}; }},
    {"solve", "A, b", 2, 2, "The solution of A y = b. A singular matrix fails the run.",
     [](Algebra& a, Values v) {
       a.requireMatrix(v[0], "solve", true);
       return solved(a, v[0], v[1]);
     }},
    {"inv", "A", 1, 1, "The inverse of a matrix. A singular one fails the run.",
     [](Algebra& a, Values v) {
       a.requireMatrix(v[0], "inv", true);
       return solved(a, v[0], identity(a, v[0].size.rows));
     },
     "\\left(#\\right)^{-1}"},
    {"eigmin", "A", 1, 1, "The least eigenvalue of a symmetric matrix.", eigenvalue<true>,
     "\\lambda_{\\min}\\left(#\\right)"},
    {"eigmax", "A", 1, 1, "The greatest eigenvalue of a symmetric matrix.", eigenvalue<false>,
     "\\lambda_{\\max}\\left(#\\right)"},
    {"polar", "A", 1, 1, "UVᵀ of the singular value decomposition, over the singular values that are not 0.",
     [](Algebra& a, Values v) {
       return Value{decomposed(a, Op::kPolar, v[0].size.terms(), v[0], kAbsent, ""), v[0].size};
     }},
});

}  // namespace

std::span<const Function> functions() { return kFunctions; }

const Function* functionNamed(std::string_view name, Genre genre) {
  for (const Function& function : kFunctions) {
    if (function.isIn(genre) && formula::isListed(name, function.names)) return &function;
  }
  return nullptr;
}

const formula::Builtin* elementwiseNamed(std::string_view name) {
  using formula::Arguments;
  const formula::Builtin* builtin = name == "fmin" ? nullptr : formula::builtinNamed(name);
  const bool isPower = builtin != nullptr && (builtin->arguments == Arguments::kBaseAndExponent ||
                                              builtin->arguments == Arguments::kBaseOfSquare);
  return builtin != nullptr && (builtin->build != nullptr || isPower) ? builtin : nullptr;
}

Size sizeFrom(Algebra& algebra, std::span<const Value> arguments) {
  if (arguments.empty()) return {};
  const int rows = algebra.count(arguments[0]);
  return arguments.size() == 1 ? Size::vector(rows)
                               : algebra.sized(Size::kMatrix, rows, algebra.count(arguments[1]));
}

Value squaredNorm(Algebra& algebra, const Value& value) {
  algebra.noteSum(value);
  return {total(algebra, algebra.each(Op::kMultiply, value, value))};
}

}  // namespace hdlab::script
