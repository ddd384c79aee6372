#pragma once

#include <cstdint>
#include <string_view>
#include <vector>

#include "search/sampling.hpp"

namespace hdlab::theory {

// Where something was seen. Points keep their first few coordinates, and are empty where they play no part.
struct Witness {
  Point x;
  Point p;
  double ratio = kNaN;
};

inline constexpr Eigen::Index kShownCoordinates = 4;

inline Point shortened(const Point& x) { return pointFrom(x.data(), std::min(x.size(), kShownCoordinates)); }

struct Finding {
  // In rising order of doubt. Only a closed form gives kHolds.
  enum Status : std::uint8_t { kHolds, kNoViolationFound, kUnchecked, kViolated };
  Status status = kNoViolationFound;
  std::string_view reason = {};  // a code for the page to word
  double constant = kNaN;        // the greatest ratio seen
  std::vector<Witness> witnesses = {};

  bool violated() const { return status == kViolated; }
};

}  // namespace hdlab::theory
