#include <bit>
#include <cmath>
#include <numbers>

#include "support.hpp"

namespace hdlab::test {
namespace {

std::vector<double> draws(RunIdentity run, Purpose purpose, int count) {
  NormalStreams streams({&run, 1}, purpose, count);
  const auto next = streams.next();
  return {next.begin(), next.end()};
}

// docs/reference/numerics.md, followed one number at a time in double precision.
std::vector<double> specified(RunIdentity run, unsigned purpose, int count) {
  const auto splitMix = [](std::uint64_t& state) {
    std::uint64_t z = state += 0x9e3779b97f4a7c15;
    z = (z ^ z >> 30) * 0xbf58476d1ce4e5b9;
    z = (z ^ z >> 27) * 0x94d049bb133111eb;
    return z ^ z >> 31;
  };
  std::uint64_t key = run.seed * (1ULL << 32) + run.replicate * 256ULL + purpose;
  std::uint64_t mixer = splitMix(key);
  std::vector<std::uint32_t> words;
  while (words.size() < 16) {
    const std::uint64_t bits = splitMix(mixer);
    words.insert(words.end(), {static_cast<std::uint32_t>(bits), static_cast<std::uint32_t>(bits >> 32)});
  }
  const auto xoshiro = [&](int j) {
    std::uint32_t &a = words[j], &b = words[4 + j], &c = words[8 + j], &d = words[12 + j];
    const std::uint32_t result = std::rotl(a + d, 7) + a;
    std::tie(a, b, c, d) = std::tuple(a ^ d ^ b, b ^ c ^ a, c ^ a ^ (b << 9), std::rotl(d ^ b, 11));
    return result;
  };
  std::vector<double> normals;
  for (int pair = 0; 2 * pair < count; ++pair) {
    const double radius = std::sqrt(-2 * std::log(1 - (xoshiro(pair % 4) & 0x7fffffff) * 0x1p-31));
    const std::uint32_t word = xoshiro(pair % 4);
    const double angle = (1 + static_cast<std::int32_t>(word) * 0x1p-31) * std::numbers::pi / 4;
    normals.push_back(radius * std::sin(angle) * ((word & 1) != 0 ? -1 : 1));
    normals.push_back(radius * std::cos(angle) * ((word & 2) != 0 ? -1 : 1));
  }
  return normals;
}

TEST(Random, FollowsItsSpecification) {
  for (const RunIdentity run : {RunIdentity{1, 0}, RunIdentity{4'294'967'295, 99'999}}) {
    const auto got = draws(run, Purpose::kKineticGradient, 2000);
    const auto want = specified(run, 3, 2000);
    for (int i = 0; i < 2000; ++i) ASSERT_NEAR(got[i], want[i], 5e-6) << i;
  }
}

// Saved links depend on these bits. They may never change.
TEST(Random, IsPinned) {
  std::uint64_t hash = 0;
  for (const Purpose purpose :
       {Purpose::kStart, Purpose::kStartMomentum, Purpose::kGradient, Purpose::kKineticGradient}) {
    for (const double draw : draws({1, 7}, purpose, 10'000))
      hash = std::rotl(hash, 7) * 31 + bitCast<std::uint64_t>(draw);
  }
  EXPECT_EQ(hash, 3148378511786707862ULL);
}

TEST(Random, IsNormalAndUncorrelated) {
  const int count = 400'000;
  auto z = draws({5, 0}, Purpose::kGradient, count);
  const auto neighbour = draws({5, 1}, Purpose::kGradient, count);
  const auto mean = [&](auto term) {
    double sum = 0;
    for (int i = 0; i + 8 < count; ++i) sum += term(i);
    return sum / count;
  };
  const double error = 1 / std::sqrt(count);
  EXPECT_NEAR(mean([&](int i) { return z[i] * z[i]; }), 1, 4 * std::sqrt(2) * error);
  EXPECT_NEAR(mean([&](int i) { return std::pow(z[i], 4); }), 3, 4 * std::sqrt(96) * error);
  EXPECT_NEAR(mean([&](int i) { return z[i] * neighbour[i]; }), 0, 4 * error);
  for (const int lag : {1, 2, 8}) {
    EXPECT_NEAR(mean([&](int i) { return z[i] * z[i + lag]; }), 0, 4 * error);
    EXPECT_NEAR(mean([&](int i) { return (z[i] * z[i] - 1) * (z[i + lag] * z[i + lag] - 1); }), 0, 8 * error);
  }
  std::sort(z.begin(), z.end());
  double distance = 0;
  for (int i = 0; i < count; ++i) {
    distance = std::max(distance, std::abs(std::erfc(-z[i] / std::numbers::sqrt2) / 2 - (i + 0.5) / count));
  }
  // Kolmogorov–Smirnov at the 0.1% level.
  EXPECT_LT(distance, 1.95 * error);
}

TEST(Random, GivesALaneTheSameDrawsHoweverTheyAreCut) {
  const auto alone = draws({9, 3}, Purpose::kGradient, 3000);
  for (const int width : {4, 64}) {
    std::vector<RunIdentity> runs(width, {1, 0});
    runs[3] = {9, 3};
    for (const int perCall : {1, 3, 1000}) {
      NormalStreams streams(runs, Purpose::kGradient, perCall);
      for (int first = 0; first < 3000; first += perCall) {
        const auto block = streams.next();
        for (int i = 0; i < perCall; ++i) ASSERT_EQ(block[i * width + 3], alone[first + i]);
      }
    }
  }
}

TEST(Random, KeptDrawsAreThoseOfAStreamOfItsOwn) {
  const std::array<RunIdentity, 2> runs{{{5, 0}, {5, 1}}};
  NormalStreams own(runs, Purpose::kGradient, 7);
  NormalStreams first(runs, Purpose::kGradient, 7, 200);
  NormalStreams second(runs, Purpose::kGradient, 7, 100);
  // They take turns to lead, and go on past what is kept.
  for (int call = 0; call < 600; ++call) {
    const Block expected = own.next();
    const bool firstLeads = call / 50 % 2 == 0;
    ASSERT_TRUE(((firstLeads ? first : second).next() == expected).all()) << call;
    ASSERT_TRUE(((firstLeads ? second : first).next() == expected).all()) << call;
  }
}

}  // namespace
}  // namespace hdlab::test
