// What the page and the tuner need to know of a rule in a checked document.
#pragma once

#include <array>

#include "schema/settings.hpp"

namespace hdlab {

// A rule's `ranges`, checked. Throws a Refusal.
Json readRanges(const Json& ranges, const Json& rule, const std::string& path);

// The step size, which the text calls eps, or a parameter.
struct RuleNumber {
  std::string name;
  std::string path;  // within the method
  Slider slider;
  bool hasRange;  // in the document; otherwise the slider is a guess from the value
  bool isFixed;   // it decides a size, or its range is one value
};

struct RuleFacts {
  std::vector<RuleNumber> read;
  std::vector<std::string> assigned;  // the numbers that can be plotted
  bool hasMomentum;
};

RuleFacts factsOf(const Settings& rule);

// A built-in method that is a text, as a rule that gives the same bits.
struct MethodAsRule {
  std::string json;
  std::vector<std::pair<std::string, std::string>> words;  // the parameter that each field has become
};

MethodAsRule asRule(const Settings& method);

}  // namespace hdlab
