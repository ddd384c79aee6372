#include <gtest/gtest.h>

#include <array>
#include <string>

#include "experiment/variant.hpp"

namespace hdlab {
namespace {

// Computed with Python's unbounded integers.
TEST(Variant, IsPinned) {
  EXPECT_EQ(variantIndex("lab\n007\nseed", 512), 311);
  EXPECT_EQ(variantIndex("lab\n7\nseed", 512), 384);
  EXPECT_EQ(variantIndex("lab\nzo\xc3\xab\nstart.x.0", 101), 71);
}

TEST(Variant, ConsecutiveIdsSpreadEvenlyOverPairsOfValues) {
  constexpr int kStudents = 6400;
  std::array<int, 64> counts{};
  for (int id = 0; id < kStudents; ++id) {
    const std::string key = "lab\n" + std::to_string(id) + "\nstart.x.";
    ++counts.at(8 * variantIndex(key + "0", 8) + variantIndex(key + "1", 8));
  }
  double chiSquared = 0;
  for (const int count : counts) chiSquared += (count - 100.0) * (count - 100.0) / 100;
  EXPECT_LT(chiSquared, 103.4);  // the 99.9% point for 63 degrees of freedom
}

}  // namespace
}  // namespace hdlab
