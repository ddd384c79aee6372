#include "catalog/method/rule.hpp"

#include "catalog/method/rule_program.hpp"

namespace hdlab {

void method::checkRule(const Settings& method, const std::string& path) {
  script::refusingFaults(method, path, [&] { ruleProgramOf(method, {.isCheck = true}); });
}

bool usesKinetic(std::string_view text) {
  try {
    const std::set<std::string> called = script::parse(text, script::Genre::kRule).called;
    return called.contains("k") || called.contains("gradk");
  } catch (const formula::Error&) {
    return false;
  }
}

std::string linesChosen(std::string_view text, const std::function<bool(std::string_view)>& holds) {
  std::string chosen;
  while (!text.empty()) {
    std::string_view line = text.substr(0, text.find('\n'));
    text.remove_prefix(std::min(line.size() + 1, text.size()));
    bool isChosen = !line.empty();
    for (; line.starts_with('['); line.remove_prefix(line.find(']') + 2)) {
      const std::string_view condition = line.substr(1, line.find(']') - 1);
      isChosen &= condition.starts_with("not ") ? !holds(condition.substr(4)) : holds(condition);
    }
    if (isChosen) chosen.append(chosen.empty() ? "" : "\n").append(line);
  }
  return chosen;
}

}  // namespace hdlab
