#pragma once

#include <gtest/gtest.h>

#include <nlohmann/json.hpp>
#include <random>

#include "run/batch.hpp"

namespace hdlab::test {

// A kind with every required field at the value that the page starts it at.
Json fresh(const Kind& kind);

// Those of 1, 2, 3 and 12 that the objective allows.
std::vector<int> someDimensions(const ObjectiveEntry& objective);

Json documentWith(const Json& objective, int dimension, const Json& method, int steps);

// Runs one block to its end.
std::vector<Outcome> runBlock(const Experiment& experiment, const std::vector<int>& replicates,
                              int method = 0, std::span<const Variation> variations = {});

Outcome runAlone(const Json& document, int replicate = 0);

// The refusal's message, or "" if the document is accepted.
std::string refusalOf(const std::string& text);

testing::AssertionResult sameBits(const Outcome& a, const Outcome& b);

// The same numbers under every standard library.
class Uniform {
 public:
  explicit Uniform(std::uint64_t seed) : bits_(seed) {}
  double operator()(double low, double high) {
    return low + (high - low) * static_cast<double>(bits_() >> 11) * 0x1p-53;
  }

 private:
  std::mt19937_64 bits_;
};

}  // namespace hdlab::test
