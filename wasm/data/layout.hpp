// Which rows and columns of its table a regression uses.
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
  bool intercept;
  std::vector<Feature> features;
  std::vector<int> rows;
  double negative, positive;  // the two labels, if it classifies

  int dimension() const { return static_cast<int>(features.size()) + (intercept ? 1 : 0); }
};

// The shipped name or the digest.
std::string tableKeyOf(const Json& objective);

bool classifies(const Json& objective);

// Writes out `target` and `features`, in an objective whose other fields are checked. Throws a Refusal.
void chooseColumns(Json& objective);

// Throws a Refusal.
Layout layoutOf(const Json& objective);

}  // namespace hdlab::regression
