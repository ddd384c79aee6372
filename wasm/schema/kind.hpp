// How an objective, energy, method, noise or start describes itself. Validation, the page's controls and
// the manual's reference are all made from these descriptions.
#pragma once

#include <cstdint>
#include <limits>
#include <optional>
#include <span>
#include <string_view>
#include <vector>

namespace hdlab {

inline constexpr double kUnbounded = std::numeric_limits<double>::infinity();

struct Range {
  double low = -kUnbounded;
  double high = kUnbounded;
  bool excludesLow = false;
  bool excludesHigh = false;
};

constexpr Range above(double low) { return {.low = low, .excludesLow = true}; }
constexpr Range from(double low) { return {.low = low}; }

// The part of a range that a slider covers. A logarithmic one also stops at 0 if the range has it.
struct Slider {
  double low = 0;
  double high = 0;
  bool logarithmic = false;
};

// kNumbers is an object that gives names their numbers, kNames a list of texts, kWholes one of whole numbers,
// and kData names a table.
enum class Type : std::uint8_t {
  kReal,
  kWhole,
  kFlag,
  kText,
  kVector,
  kKind,
  kNumbers,
  kRealOrText,
  kChoice,
  kNames,
  kData,
  kWholes
};

struct Parameter {
  std::string_view name;
  std::string_view label = {};
  std::string_view symbol = {};
  std::string_view help = {};
  Type type = Type::kReal;
  Range range = {};                     // for text, its length
  std::string_view family = {};         // for a kind: the family it is chosen from
  std::optional<double> fallback = {};  // the default; without one the field is required, or optional
  std::string_view fallbackKind = {};
  bool optional = false;
  std::optional<double> initial = {};  // where the page starts a field that has no default
  Slider slider = {};
  std::string_view initialText = {};               // as `initial`, for text
  std::span<const std::string_view> choices = {};  // the first is the default
  bool tuned = true;  // false for a method's number that the tuner must leave alone
};

struct Kind {
  std::string_view name;
  std::string_view title;
  std::string_view help;
  std::string_view tex = {};
  std::span<const Parameter> parameters = {};
  // Rough nanoseconds for one coordinate in one step, to warn before long work.
  double cost = 1;
  bool needsData = false;  // it works on a table
};

template <class Entry>
const Entry* findKind(std::span<const Entry> entries, std::string_view name) {
  for (const Entry& entry : entries) {
    if (entry.kind.name == name) return &entry;
  }
  return nullptr;
}

// What gives the kinds of a family, by its name.
using KindsOf = std::vector<const Kind*> (*)(std::string_view family);

}  // namespace hdlab
