#include "catalog/method/worksheet.hpp"

#include <array>
#include <cmath>
#include <cstdio>

namespace hdlab {
namespace {

// Six digits. In the midst of a formula, a number with a sign or a power of ten stands in brackets.
std::string texOf(double value, bool alone) {
  if (std::isnan(value)) return R"(\text{undefined})";
  std::array<char, 32> digits{};
  std::snprintf(digits.data(), digits.size(), "%.6g", value + 0.0);
  std::string tex = digits.data();
  const std::size_t e = tex.find('e');
  if (std::isinf(value)) tex = value > 0 ? R"(\infty)" : R"(-\infty)";
  if (e != std::string::npos) {
    const std::string exponent = tex.substr(tex.find_first_not_of('0', e + 2));
    tex = tex.substr(0, e) + R"( \times 10^{)" + (tex[e + 1] == '-' ? "-" : "") + exponent + "}";
  }
  return alone || (value >= 0 && e == std::string::npos) ? tex : "(" + tex + ")";
}

}  // namespace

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
      line += texOf(sheet.valueOf(name.substr(0, name.find('+'))), rest.empty() && line.ends_with("= "));
    }
    filled.push_back(line += rest);
  }
  return filled;
}

}  // namespace hdlab
