#include "catalog/method/worksheet.hpp"

#include "language/script/typeset.hpp"

namespace hdlab {

void Worksheet::line(std::string_view tex) { lines_.push_back(tex); }

void Worksheet::number(std::string_view name, double value) { values_.emplace_back(name, value); }

double Worksheet::valueOf(std::string_view name) const {
  for (const auto& [known, value] : values_) {
    if (known == name) return value;
  }
  return kNaN;
}

std::vector<std::string> Worksheet::filledIn(const Worksheet& before) const {
  std::string all;
  for (const std::string_view line : lines_) all += line;
  std::vector<std::string> filled;
  for (std::string_view rest : lines_) {
    std::string line;
    for (std::size_t open = rest.find('<'); open != std::string_view::npos; open = rest.find('<')) {
      const std::size_t close = rest.find('>');
      const std::string name(rest.substr(open + 1, close - open - 1));
      const Worksheet& sheet = all.find("<" + name + "+>") == std::string::npos ? *this : before;
      line += rest.substr(0, open);
      rest.remove_prefix(close + 1);
      line += script::texOfNumber(sheet.valueOf(name.substr(0, name.find('+'))),
                                  rest.empty() && line.ends_with("= "));
    }
    filled.push_back(line += rest);
  }
  return filled;
}

}  // namespace hdlab
