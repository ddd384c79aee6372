#include <numbers>

#include "support.hpp"

namespace hdlab::test {
namespace {

Point drawsOf(double freedom, int count) {
  Json document =
      documentWith({{"kind", "quadratic"}}, count, {{"kind", "gradient-descent"}, {"stepSize", 1}}, 1);
  document["noise"] = {{"kind", "student-t"}, {"variance", 1}, {"degreesOfFreedom", freedom}};
  // With no curvature but 1, one step of size 1 lands on the noise itself.
  document["objective"]["condition"] = 1;
  document["start"] = {{"kind", "constant"}, {"value", 0}};
  return -runAlone(document).x;
}

TEST(StudentT, HasStudentsDistribution) {
  // With three degrees of freedom and variance 1, the distribution function has a closed form.
  const Point draws = drawsOf(3, 100'000);
  for (const double s : {-6.0, -2.0, -0.5, 0.0, 0.2, 1.0, 4.0}) {
    const double share = 0.5 + (s / (1 + s * s) + std::atan(s)) / std::numbers::pi;
    EXPECT_NEAR((draws < s).cast<double>().mean(), share, 4 * std::sqrt(share * (1 - share) / 1e5)) << s;
  }
  for (const double freedom : {7.5, 1e12}) EXPECT_NEAR(drawsOf(freedom, 100'000).square().mean(), 1, 0.025);
}

TEST(StudentT, IsMadeFromTheNormalStreamAsSpecified) {
  NormalStreams stream(std::array{RunIdentity{1, 0}}, Purpose::kGradient, 10);
  const Point z = stream.next();
  const Point draws = drawsOf(2.5, 5);
  for (int i = 0; i < 5; ++i) {
    const double radiusSquared = z[i] * z[i] + z[i + 5] * z[i + 5];
    EXPECT_NEAR(draws[i], z[i] * std::sqrt(0.5 * std::expm1(radiusSquared / 2.5) / radiusSquared), 1e-14);
  }
}

TEST(StudentT, NeverChanges) {
  const Point draws = drawsOf(3.7, 3);
  EXPECT_EQ(Json(std::vector(draws.begin(), draws.end())).dump(),
            "[0.7855545331777419,0.0037291929684682814,1.088930623914698]");
}

}  // namespace
}  // namespace hdlab::test
