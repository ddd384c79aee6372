#pragma once

#include <cmath>
#include <string>

#include "math/block.hpp"
#include "schema/fields.hpp"

namespace hdlab {

// "(0.995, 0)": the first four coordinates, to three decimals.
inline std::string pointText(const Point& point) {
  constexpr int kCoordinatesShown = 4;
  std::string text;
  for (int i = 0; i < std::min<Eigen::Index>(point.size(), kCoordinatesShown); ++i) {
    text += i == 0 ? "(" : ", ";
    text += numberText(std::round(point[i] * 1000) / 1000);
  }
  return text + (point.size() > kCoordinatesShown ? ", …)" : ")");
}

}  // namespace hdlab
