// Reading formulas, and their values and gradients.
#include <cmath>
#include <complex>
#include <functional>

#include "experiment/formulas.hpp"
#include "language/taped_function.hpp"
#include "math/trigonometry.hpp"
#include "support.hpp"

namespace hdlab::test {
namespace {

// Every parameter is `a`.
std::pair<double, Point> evaluated(const std::string& text, const Point& x, double a = 0) {
  const auto read = formula::parse(text, formula::Variable::kPosition);
  const Shape shape{1, static_cast<int>(x.size())};
  const std::vector parameters(read.parameters.size(), shape.lanes(a));
  formula::TapedFunction tape(std::make_shared<formula::Program>(formula::compile(read, shape.dimension)), 1,
                              parameters);
  Block gradient = shape.block(kNaN);
  Lanes value = shape.lanes();
  tape.evaluate(x, gradient, &value);
  return {value[0], gradient};
}

template <class Outcome = ReadFormula>
Outcome described(const std::string& text, int dimension = 2, bool kinetic = false) {
  return std::get<Outcome>(describeFormula(text, kinetic, dimension));
}

std::string times(int count, const std::string& text) {
  std::string out;
  while (count-- > 0) out += text;
  return out;
}

TEST(Formula, ReadsAsOnPaper) {
  const std::vector<std::pair<const char*, double>> cases{{"-x^2", -9},
                                                          {"2^3^2", 512},
                                                          {"1/2x", 1.5},
                                                          {"x^2y", -18},
                                                          {"√4x", 6},
                                                          {"2e-1", 0.2},
                                                          {"2e - x", 2 * M_E - 3},
                                                          {"2xy − 3(x+1)² + π·|y|", -60 + 2 * M_PI},
                                                          {"x**2 × x_2 z", -9},
                                                          {"2 pi x3", M_PI},
                                                          {"|x||y|", 6},
                                                          {"||y| - x|", 1},
                                                          {"2^-y", 4},
                                                          {"x*-y", 6},
                                                          {"x - -y", 1},
                                                          {"x³ + y⁴", 43},
                                                          {"sinh(0) + cosh(0)", 1},
                                                          {"log2(8) + log10(100) + ln(e)", 6},
                                                          {"(4y)^(1/3)", -2},
                                                          {"(4y)^(4/3)", 16},
                                                          {"(4y)^(-1/3)", -0.5},
                                                          {"(4y)^(2/6)", -2},
                                                          {"cbrt(4y)", -2},
                                                          {"y^a", -8},
                                                          {"y^x", -8},
                                                          {"min(x, y, z) + max(x, y)", 1},
                                                          {"sum(i=1..n, i x_i)", 0.5},
                                                          {"sum(i=2..1, x[9]) + prod(i=2..1, x)", 1},
                                                          {"sum(i=1..n, (-1)^i x[i])", -5.5},
                                                          {"norm(x, 1)", 5.5},
                                                          {"sum(i=1..n, a)", 9},
                                                          {".5 + 1.", 1.5}};
  for (const auto& [text, value] : cases) {
    EXPECT_NEAR(evaluated(text, Point{{3, -2, 0.5}}, 3).first, value, 4e-15 * std::abs(value)) << text;
  }
}

using Complex = std::complex<long double>;
using Vector = std::vector<Complex>;

Complex over(int from, int to, const std::function<Complex(int)>& term, bool multiplies = false) {
  Complex total = multiplies ? 1 : 0;
  for (int i = from; i <= to; ++i) total = multiplies ? total * term(i) : total + term(i);
  return total;
}

// The imaginary part of f(x + ih) / h is the derivative, with no subtraction.
TEST(Formula, HasTheGradientThatComplexStepsGive) {
  constexpr int n = 6;
  constexpr long double a = 1.7;
  constexpr long double one = 1;
  using X = const Vector&;
  const std::vector<std::pair<const char*, std::function<Complex(X)>>> cases{
      {"sin(x)cos(y) + tan(xz) + atan(x/y)",
       [](X x) { return sin(x[1]) * cos(x[2]) + tan(x[1] * x[3]) + atan(x[1] / x[2]); }},
      {"cos(x)^2 sin(x) + sin(cos(y)) cos(y)",
       [](X x) { return pow(cos(x[1]), 2) * sin(x[1]) + sin(cos(x[2])) * cos(x[2]); }},
      {"sinh(x)/cosh(y) - tanh(z)^3", [](X x) { return sinh(x[1]) / cosh(x[2]) - pow(tanh(x[3]), 3); }},
      {"expm1(x) log1p(y) + sqrt(z) log(x) e^y",
       [&](X x) { return (exp(x[1]) - one) * log(one + x[2]) + sqrt(x[3]) * log(x[1]) * exp(x[2]); }},
      {"x^y + a^z + y^a + z^-2 + x^2.5 + y^0.3",
       [&](X x) {
         return pow(x[1], x[2]) + pow(a, x[3]) + pow(x[2], a) + pow(x[3], -2) + pow(x[1], 2.5L) +
                pow(x[2], 0.3L);
       }},
      {"sum(i=1..n/2, x[2i] x[n-i+1]^2 x)",
       [](X x) { return over(1, n / 2, [&](int i) { return x[2 * i] * pow(x[n - i + 1], 2) * x[1]; }); }},
      {"sum(i=1..n, x[i]^(i+1)/i)",
       [&](X x) { return over(1, n, [&](int i) { return pow(x[i], i + 1) / (one * i); }); }},
      {"sum(i=1..n, sum(j=1..i-1, x[j] x[i] + a)^2)",
       [&](X x) {
         return over(2, n,
                     [&](int i) { return pow(over(1, i - 1, [&](int j) { return x[j] * x[i] + a; }), 2); });
       }},
      {"sum(i=1..n, prod(j=i..n, x[j] + y))",
       [](X x) {
         return over(1, n, [&](int i) { return over(i, n, [&](int j) { return x[j] + x[2]; }, true); });
       }},
      {"sum(i=1..n, sum(j=1..2, x[j] sum(k=1..i, z))) + prod(i=1..3, y)",
       [&](X x) { return one * 21 * x[3] * (x[1] + x[2]) + pow(x[2], 3); }},
      {"sum(i=1..n, (x[i] - sum(j=1..n, x[j])/n)^2)",
       [&](X x) {
         const Complex mean = over(1, n, [&](int j) { return x[j]; }) / (one * n);
         return over(1, n, [&](int i) { return (x[i] - mean) * (x[i] - mean); });
       }},
      {"norm(x, a) norm(x)^3", [&](X x) {
         return pow(over(1, n, [&](int i) { return pow(x[i], a); }), 1 / a) *
                pow(over(1, n, [&](int i) { return x[i] * x[i]; }), 1.5L);
       }}};
  Uniform uniform(1);
  for (const auto& [text, exact] : cases) {
    const Point x = Point::NullaryExpr(n, [&] { return uniform(0.3, 1.2); });
    const auto [value, gradient] = evaluated(text, x, a);
    for (int i = 0; i < n; ++i) {
      Vector at(n + 1);
      std::copy(x.begin(), x.end(), at.begin() + 1);
      at[i + 1] += Complex(0, 1e-30L);
      EXPECT_NEAR(value, exact(at).real(), 1e-14 * std::abs(value)) << text;
      EXPECT_NEAR(gradient[i], exact(at).imag() * 1e30L, 1e-14 * lengthOf(gradient)) << text;
    }
  }
}

TEST(Formula, HasTheStatedSlopesAtKinksAndZeros) {
  for (const char* text : {"|x|", "norm(x)", "norm(x)^2", "norm(x, a)^a", "abs(x)^1.5", "|y|^a",
                           "sqrt(x^2 + y^2)^3", "(x^2 + y^2)^(2/3)", "x^(4/3)", "sqrt(max(0, x))"}) {
    EXPECT_TRUE((evaluated(text, Point::Zero(2), 1.5).second == 0).all()) << text;
  }
  EXPECT_TRUE((evaluated("max(x, y) + 3min(x, y)", Point{{1, 1}}).second == 2).all());
  EXPECT_TRUE((evaluated("prod(i=1..n, x[i])", Point{{2, 0, 3}}).second == Point{{0, 6, 0}}).all());
  EXPECT_TRUE((evaluated("prod(i=1..n, x[i])", Point{{0, 0, 3}}).second == 0).all());
  EXPECT_EQ(evaluated("(-x)^a", Point::Zero(1), 1).second[0], -1);
}

TEST(Formula, NormsSurviveExtremeCoordinates) {
  for (const double scale : {1e-200, 1e200}) {
    const auto [value, gradient] = evaluated("norm(x)", scale * Point{{3, -4}});
    EXPECT_NEAR(value / scale, 5, 1e-14);
    EXPECT_NEAR(gradient[1], -0.8, 1e-15);
  }
}

TEST(Formula, HasAsManyNodesInAnyDimension) {
  const auto read =
      formula::parse("sum(i=1..n-1, (x[i+1] - sum(j=1..n, x[j]))^2)", formula::Variable::kPosition);
  EXPECT_EQ(formula::compile(read, 100'000).graph.size(), formula::compile(read, 10).graph.size());
}

TEST(Formula, IsTypesetAsItWasRead) {
  const std::vector<std::pair<const char*, const char*>> cases{
      {"1/2x", R"(\frac{1}{2} x)"},
      {"x^2y*3", R"(x^{2} y \cdot 3)"},
      {"√2x", R"(\sqrt{2} x)"},
      {"(x1+a)/(2b) - -y", R"(\frac{x_{1} + a}{2 b} - \left(-y\right))"},
      {"2e-3^2x", R"(\left(2 \times 10^{-3}\right)^{2} x)"},
      {"sum(i=1..n, x[i] + 1)y", R"(\left(\sum_{i=1}^{n} \left(x_{i} + 1\right)\right) y)"}};
  for (const auto& [text, tex] : cases) EXPECT_EQ(described(text).tex, tex);
}

TEST(Formula, SaysWhatItNeeds) {
  EXPECT_EQ(described("b x + a z + bκ").parameters, (std::vector<std::string>{"b", "a", "κ"}));
  EXPECT_EQ(described("x + z").leastDimension, 3);
  EXPECT_EQ(described("x + z").mostDimension, 3);
  EXPECT_EQ(described("x[n-4] + x[n/2]", 1).leastDimension, 6);
  EXPECT_FALSE(described("norm(p)^2", 2, true).mostDimension);
}

TEST(Formula, PointsAtTheCharacterThatIsWrong) {
  const std::vector<std::pair<const char*, int>> cases{
      {"", 0},       {"(x + y", 6}, {"x + y)", 5}, {"π² + $", 5},         {"x + 😀", 4},  {"x\xff", 1},
      {"sin x", 4},  {"2 3", 2},    {"y2", 1},     {"1 + x[0]", 4},       {"x[n+1]", 0},  {"x[a]", 2},
      {"x[1.5]", 2}, {"1e999", 0},  {"max(x)", 5}, {"sum(i=1..y, x)", 9}, {"norm(y)", 5}, {"norm(x, y)", 8}};
  for (const auto& [text, position] : cases)
    EXPECT_EQ(described<FormulaFault>(text).position, position) << text;
  EXPECT_EQ(described<FormulaFault>("p1 + x", 2, true).position, 5);
}

TEST(Formula, RefusesPastItsLimitsAndNotBefore) {
  const auto errorOf = [](const std::string& text, int dimension = 2) {
    const auto reading = describeFormula(text, false, dimension);
    return std::holds_alternative<FormulaFault>(reading) ? std::get<FormulaFault>(reading).error : "";
  };
  EXPECT_EQ(errorOf(times(200, "(") + "x" + times(200, ")")), "");
  EXPECT_EQ(errorOf(times(200, "1+x/-x^sum(i=1..1,") + "x" + times(200, ")")), "");
  EXPECT_EQ(errorOf(times(9999, "x/") + "y"), "");
  EXPECT_EQ(errorOf(times(19'999, "-") + "x"), "");
  EXPECT_EQ(errorOf("sum(i=1..n, sum(j=1..n, (x[i] - x[j])^2))", 1000), "");
  for (const char* opening : {"(", "|", "x^", "√", "x[", "x_", "sin("}) {
    EXPECT_NE(errorOf(times(202, opening) + "x").find("limit of 200"), std::string::npos) << opening;
  }
  EXPECT_NE(errorOf(times(20'001, "x")).find("20,000"), std::string::npos);
  EXPECT_NE(errorOf("sum(i=1..n, sum(j=1..n, x[i] x[j]))", 100'000).find("larger than"), std::string::npos);
  EXPECT_NE(errorOf("sum(i=-1e9..1e9, x)").find("larger than"), std::string::npos);
}

// A wide pack and a pack, which must agree.
template <int which>
Pack circular(Pack x) {
  const std::array<double, 10> angles{x[0], x[1], 0, 0, 0, 0, 0, 0, x[0], x[1]};
  std::array<std::array<double, 10>, 2> both{};
  sinesAndCosines(angles.data(), both[0].data(), both[1].data(), angles.size());
  EXPECT_EQ(both[which][1], both[which][9]) << x[1];
  return load<Pack>(both[which].data());
}

TEST(Trigonometry, AgreesWithLongDouble) {
  Uniform uniform(1);
  const auto ulpsOff = [](Pack (*own)(Pack), long double (*exact)(long double), double x) {
    return std::abs(own(Pack{1e30, x})[1] / exact(x) - 1) * 0x1p52L;
  };
  for (int trial = 0; trial < 5000; ++trial) {
    const double moderate = uniform(-1, 1) * std::exp(uniform(-8, 6.565));
    const double nearZero = std::round(std::exp(uniform(0, 20))) * M_PI_2;
    for (const double x : {moderate, nearZero, uniform(-1, 1) * std::exp(uniform(-700, 709))}) {
      ASSERT_LT(ulpsOff(circular<0>, sinl, x), 2.5) << x;
      ASSERT_LT(ulpsOff(circular<1>, cosl, x), 2.5) << x;
      ASSERT_LT(ulpsOff(tangent, tanl, x), 4) << x;
      ASSERT_LT(ulpsOff(arcTangent, atanl, x), 2.5) << x;
      ASSERT_LT(ulpsOff(hyperbolicTangent, tanhl, x), 3) << x;
    }
    ASSERT_LT(ulpsOff(hyperbolicSine, sinhl, moderate), 4) << moderate;
    ASSERT_LT(ulpsOff(hyperbolicCosine, coshl, moderate), 4) << moderate;
  }
  EXPECT_TRUE(std::isnan(circular<0>(Pack{kInfinity, 0})[0]));
  EXPECT_EQ(hyperbolicSine(Pack{-1000, 0})[0], -kInfinity);
}

}  // namespace
}  // namespace hdlab::test
