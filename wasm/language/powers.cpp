#include "language/powers.hpp"

#include <cmath>
#include <numbers>
#include <numeric>

#include "math/pack.hpp"

namespace hdlab::formula {
namespace {

constexpr double kLargestMultiplied = 64;
constexpr std::int64_t kLargestInFraction = 1'000'000'000;

// `below` is 0 for what is not a fraction.
struct Fraction {
  std::int64_t above = 0;
  std::int64_t below = 0;
};

Fraction combine(Fraction a, Fraction b, Form chain, bool inverse) {
  if (a.below == 0 || b.below == 0) return {};
  if (inverse) b = chain == Form::kTerms ? Fraction{-b.above, b.below} : Fraction{b.below, b.above};
  const std::int64_t above =
      chain == Form::kTerms ? a.above * b.below + b.above * a.below : a.above * b.above;
  const std::int64_t below = a.below * b.below;
  if (below == 0) return {};
  const std::int64_t common = std::gcd(above, below);
  if (std::max(std::abs(above), std::abs(below)) / common > kLargestInFraction) return {};
  return {above / common, below / common};
}

Fraction fractionOf(const Syntax& syntax, int dimension) {
  switch (syntax.form) {
    case Form::kNumber:
      if (syntax.number != std::round(syntax.number) || syntax.number > kLargestInFraction) return {};
      return {static_cast<std::int64_t>(syntax.number), 1};
    case Form::kDimension: return {dimension, 1};
    case Form::kBrackets:
    case Form::kFraction: return fractionOf(syntax.parts[0], dimension);
    case Form::kNegation: return combine({0, 1}, fractionOf(syntax.parts[0], dimension), Form::kTerms, true);
    case Form::kTerms:
    case Form::kFactors: break;
    default: return {};
  }
  Fraction total{syntax.form == Form::kTerms ? 0 : 1, 1};
  for (const Syntax& part : syntax.parts) {
    total = combine(total, fractionOf(part, dimension), syntax.form, part.inverse);
  }
  return total;
}

Id wholePower(Graph& graph, Id base, int exponent) {
  if (exponent <= 1) return exponent == 0 ? graph.number(1) : base;
  const Id half = wholePower(graph, base, exponent / 2);
  const Id square = graph.multiply(half, half);
  return exponent % 2 == 0 ? square : graph.multiply(square, base);
}

// |base|^exponent, or that with the base's sign. Above 1, one root serves both the value and the slope.
Id magnitudePower(Graph& graph, Id base, Id exponent, bool keepsSign) {
  const double known = graph.valueOf(exponent);
  if (!(known > 1 && graph[base].varies)) {
    return graph.apply(keepsSign ? Op::kSignedPower : Op::kPower, base, exponent);
  }
  if (graph[base].op == Op::kAbs) return magnitudePower(graph, graph[base].a, exponent, false);
  const Id lower = graph.apply(keepsSign ? Op::kPower : Op::kSignedPower, base, graph.number(known - 1));
  return graph.withSlope(base, graph.multiply(base, lower), graph.multiply(exponent, lower));
}

// Entries that tie for the largest share the slope.
Id largestMagnitude(Graph& graph, Id vector) {
  const int terms = graph[vector].terms;
  const Id sizes = graph.apply(Op::kAbs, vector);
  const Id largest = graph.reduce(Op::kLargest, sizes, terms);
  const Id behind = graph.apply(Op::kSign, graph.subtract(sizes, largest));
  const Id leads = graph.add(behind, graph.number(1));
  const Id share = graph.divide(leads, graph.reduce(Op::kSum, leads, terms));
  return graph.withSlope(vector, largest, graph.multiply(share, graph.apply(Op::kSign, vector)));
}

}  // namespace

std::optional<double> signOfOddRoot(const Syntax& exponent, int dimension) {
  const Fraction fraction = fractionOf(exponent, dimension);
  if (fraction.below % 2 == 0) return std::nullopt;
  return fraction.above % 2 == 0 ? 1 : -1;
}

Id raise(Graph& graph, Id base, Id exponent, std::optional<double> sign) {
  const double known = graph.valueOf(exponent);
  if (known == std::round(known) && std::abs(known) <= kLargestMultiplied) {
    if (known >= 0) return wholePower(graph, base, static_cast<int>(known));
    return wholePower(graph, graph.divide(graph.number(1), base), static_cast<int>(-known));
  }
  if (graph.valueOf(base) == std::numbers::e) return graph.apply(Op::kExp, exponent);
  if (graph[base].op == Op::kAbs || graph.valueOf(base) >= 0) sign = 1;
  if (sign) return magnitudePower(graph, base, exponent, *sign < 0);
  return graph.multiply(magnitudePower(graph, base, exponent, false),
                        graph.apply(Op::kIfNegative, base, graph.apply(Op::kParity, exponent)));
}

// With u = x / max|xᵢ| and S = Σ|uᵢ|^q, the norm is max|xᵢ| S^(1/q), and its slope sign(u)|u|^(q-1)
// S^(1/q)/S.
Id normOf(Graph& graph, Id vector, Id q) {
  if (graph.valueOf(q) == kInfinity) return largestMagnitude(graph, vector);
  const int terms = graph[vector].terms;
  const Id one = graph.number(1);
  const auto positive = [&](Id value) { return graph.apply(Op::kMax, value, graph.number(kLeastNormal)); };
  const Id largest = positive(graph.reduce(Op::kLargest, graph.apply(Op::kAbs, vector), terms));
  const Id scaled = graph.divide(vector, largest);
  Id slope = scaled;
  if (graph.valueOf(q) != 2) {
    const Id lower = graph.apply(Op::kTame, graph.apply(Op::kPower, scaled, graph.subtract(q, one)), scaled);
    slope = graph.multiply(graph.apply(Op::kSign, scaled), lower);
  }
  const Id sum = graph.reduce(Op::kSum, graph.multiply(scaled, slope), terms);
  const Id root = graph.apply(Op::kPower, sum, graph.divide(one, q));
  const Id factor = graph.divide(root, positive(sum));
  return graph.withSlope(vector, graph.multiply(largest, root), graph.multiply(slope, factor));
}

}  // namespace hdlab::formula
