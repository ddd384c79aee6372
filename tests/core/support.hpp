#pragma once

#include <gtest/gtest.h>

#include <nlohmann/json.hpp>
#include <random>

#include "run/batch.hpp"

namespace hdlab::test {

// Hands the core a table with columns c0, c1, …, and returns the `data` that names it.
Json tableOf(const std::string& key, const std::vector<std::vector<double>>& rows);

// Random features, then a label that depends on the first, but that no plane separates.
std::vector<std::vector<double>> labelledRows(int count, int features);

// A kind with every required field at the value that the page starts it at. Its data, if any, give d = 3.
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

// The methods that run without a constraint.
std::vector<MethodEntry> freeMethods();

}  // namespace hdlab::test
