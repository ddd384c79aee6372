// Which rows and columns of its table a regression or a network uses.
#pragma once

#include "data/table.hpp"
#include "schema/settings.hpp"

namespace hdlab::regression {

inline constexpr int kMostCoordinates = 2048;
inline constexpr double kMostDesignNumbers = 5e7;

struct Feature {
  int column;
  int level;  // the one that it indicates, or -1 for a number
};

struct Layout {
  std::string table;  // its key
  int target;
  bool classifies;
  bool standardize;
  bool intercept;  // a network's biases count as one
  bool forNetwork;
  std::vector<Feature> features;
  std::vector<int> rows;  // those that are trained on
  std::vector<int> heldOut;
  std::vector<double> labels;  // rising, if it classifies

  int dimension() const { return static_cast<int>(features.size()) + (intercept ? 1 : 0); }
};

// The shipped name, the digest, or the JSON that names a generated set.
std::string tableKeyOf(const Json& objective);

bool classifies(const Json& objective);

// Writes out `target` and `features`, in an objective whose other fields are checked. Throws a Refusal.
void chooseColumns(Json& objective);

// Throws a Refusal.
Layout layoutOf(const Json& objective);

}  // namespace hdlab::regression
