#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "math/block.hpp"

namespace hdlab {

// A method's update for one coordinate of a lone run: lines of TeX with <name> for each value. A method fills
// one sheet before a step and one after it. <name> is the value that the step used or left behind, unless the
// lines also have <name+>: then <name> is the value before the step and <name+> the value after it.
// Every sheet has <x>, <eps>, and <g> for the last gradient that the method asked for.
class Worksheet {
 public:
  explicit Worksheet(int coordinate) : coordinate_(coordinate) {}

  void line(std::string_view tex);
  void number(std::string_view name, double value);
  void number(std::string_view name, const Lanes& values) { number(name, values[0]); }
  void vector(std::string_view name, const Block& values) { number(name, values[coordinate_]); }

  // The lines of this sheet, the later of the two, with the numbers in them.
  std::vector<std::string> filledIn(const Worksheet& before) const;

 private:
  double valueOf(std::string_view name) const;

  int coordinate_;
  std::vector<std::string_view> lines_;
  std::vector<std::pair<std::string_view, double>> values_;
};

}  // namespace hdlab
