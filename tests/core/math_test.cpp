#include <cmath>

#include "language/window.hpp"
#include "math/elementary.hpp"
#include "math/power.hpp"
#include "math/radial_power.hpp"
#include "support.hpp"

namespace hdlab::test {
namespace {

double ulpsOff(double got, long double want) {
  return static_cast<double>(std::abs((got - want) / want) * 0x1p52L);
}

double raised(double x, double exponent) {
  Block value = Block::Constant(1, x);
  Power(Lanes::Constant(2, exponent)).withSign(value, value);
  return value[0];
}

TEST(Elementary, AgreesWithLongDouble) {
  Uniform uniform(1);
  for (int trial = 0; trial < 20'000; ++trial) {
    const double wide = std::exp(uniform(-700, 700));
    const double small = uniform(-1, 1) * std::exp(uniform(-40, 0));
    const double power = uniform(-700, 709.7);
    ASSERT_LT(ulpsOff(exponential(splat<Pack>(power))[0], expl(power)), 1.5) << power;
    ASSERT_LT(ulpsOff(exponentialMinusOne(splat<Pack>(small))[0], expm1l(small)), 2.5) << small;
    ASSERT_LT(ulpsOff(logarithm(splat<Pack>(wide))[0], logl(wide)), 2) << wide;
    ASSERT_LT(ulpsOff(logarithmOnePlus(splat<Pack>(small))[0], log1pl(small)), 2.5) << small;
    ASSERT_LT(ulpsOff(cubeRoot(splat<Pack>(wide))[0], cbrtl(wide)), 1.5) << wide;
  }
}

TEST(Elementary, KeepsTheEdgesOfItsRange) {
  EXPECT_EQ(exponential(Pack{-800, 800})[0], 0);
  EXPECT_EQ(exponential(Pack{-800, 800})[1], kInfinity);
  EXPECT_EQ(exponentialMinusOne(Pack{-kInfinity, 0})[0], -1);
  EXPECT_EQ(logarithm(Pack{0, 1})[0], -kInfinity);
  EXPECT_EQ(logarithmOnePlus(Pack{kInfinity, 0})[0], kInfinity);
  EXPECT_TRUE(std::isnan(logarithm(Pack{-1, 1})[0]));
  EXPECT_NEAR(logarithm(Pack{1e-320, 1})[0], std::log(1e-320), 1e-12);
}

TEST(Power, EveryRouteAgreesWithLongDouble) {
  Uniform uniform(2);
  for (const long double exponent : {1.L, 2.L, 3.L, 7.L, 1.L / 3, 2.L / 3, 7.L / 3, .5L, 2.5L, .25L, 1.75L,
                                     -.5L, -3.L, 0.1875L, 2.3125L, 40.L, -0.4375L}) {
    const auto rounded = static_cast<double>(exponent);
    for (int trial = 0; trial < 500; ++trial) {
      const double x = std::exp(uniform(-690, 690) / std::max(1.0, std::abs(rounded)));
      ASSERT_LT(ulpsOff(raised(-x, rounded), -powl(x, exponent)), 3 + std::abs(rounded) / 2)
          << x << "^" << rounded;
    }
  }
}

TEST(Power, GivesEachLaneWhatItGetsAlone) {
  const Lanes exponents{{2, 2.3, -0.5, 1.0 / 3, 0.7, 2, 3.25, -1.9}};
  Power power(exponents);
  Uniform uniform(1);
  for (const int dimension : {1, 3, 17}) {
    const Block x = Block::NullaryExpr(8 * dimension, [&] { return uniform(-3, 3); });
    Block out = x;
    power.withSign(out, out);
    for (int at = 0; at < x.size(); ++at) EXPECT_EQ(out[at], raised(x[at], exponents[at % 8])) << at;
  }
}

TEST(Power, TakesARoundedFractionAsTheFraction) {
  EXPECT_EQ(raised(1e-200, 4.0 / 3 - 1), raised(1e-200, 1.0 / 3));
}

TEST(Power, OverflowsUnderflowsAndKeepsZero) {
  for (const double exponent : {1.0 / 3, 0.5, 0.3, 3.0, 1e15}) {
    EXPECT_EQ(raised(0, exponent), 0);
    EXPECT_TRUE(std::isnan(raised(kNaN, exponent)));
    EXPECT_FALSE(std::isfinite(raised(kInfinity, exponent)));
  }
  EXPECT_EQ(raised(1e200, 2.3), kInfinity);
  EXPECT_EQ(raised(1.5, 1e15), kInfinity);
  EXPECT_EQ(raised(1e-200, 2.3), 0);
}

TEST(RadialPower, AgreesWithLongDoubleAtEveryScale) {
  Uniform uniform(3);
  const Shape shape{1, 3};
  for (const auto& [b, far, q] :
       {std::array{2.0, 8.0, 2.0}, {2, 1, 2}, {1.25, 1.25, 2}, {3, 7, 4}, {1.3, 1.1, 40}}) {
    RadialPower psi(shape, shape.lanes(b), shape.lanes(far), shape.lanes(q));
    for (int trial = 0; trial < 400; ++trial) {
      const double scale = std::exp(uniform(-680 / b, 680 / far));
      const Block x{{scale, -0.9 * scale, 0}};
      const long double radius = scale * powl(1 + powl(0.9L, q), 1.L / q);
      const long double logOnePlus = log1pl(powl(radius, b));
      const long double slope = expl((far / b - 1.L) * logOnePlus) * powl(radius, b - 1.L);
      Block gradient = shape.block();
      Lanes value = shape.lanes();
      psi.evaluate(x, gradient, &value);
      ASSERT_LT(ulpsOff(value[0], expm1l(far / b * logOnePlus) / far), 5000) << scale;
      ASSERT_LT(ulpsOff(gradient[0], slope * powl(scale / radius, q - 1.L)), 5000) << scale;
      ASSERT_EQ(gradient[2], 0);
    }
  }
}

TEST(Block, SumsALaneAlikeInEveryWidth) {
  Uniform uniform(4);
  for (int dimension = 1; dimension < 40; ++dimension) {
    const Point terms = Point::NullaryExpr(dimension, [&] { return uniform(0, 1); });
    const Shape wide{8, dimension};
    Block block = wide.repeat(terms);
    Lanes sums = wide.lanes();
    sumCoordinates(wide, block, sums);
    EXPECT_EQ(sums[5], sumOf(terms));
    EXPECT_LT(ulpsOff(sums[5], terms.cast<long double>().sum()), 3);
  }
}

TEST(Window, HoldsTheNumbersBetweenItsBoundsThatHaveThePresentSign) {
  std::vector<double> numbers{kNaN, -kNaN};
  for (const double size : {0.0, 5e-324, 1e-300, 1.0, std::nextafter(1.0, 2.0), 3.0, 1.7e308, kInfinity})
    numbers.insert(numbers.end(), {size, -size});
  const auto check = [&](double present, double lower, double upper) {
    const auto [offset, span] =
        formula::windowAround(Pack{present, present}, Pack{lower, lower}, Pack{upper, upper});
    for (const double v : numbers) {
      const bool isInside = lower < v && v < upper && std::signbit(v) == std::signbit(present);
      ASSERT_EQ(!anyOf(formula::outsideWindow(Pack{v, v}, offset, span)), isInside)
          << lower << " < " << v << " < " << upper;
    }
  };
  for (const double lower : numbers) {
    for (const double upper : numbers) {
      check(2, lower, upper);
      check(-2, lower, upper);
    }
  }
}

}  // namespace
}  // namespace hdlab::test
