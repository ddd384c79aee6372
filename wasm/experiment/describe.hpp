// The whole catalog, for the page's controls and the manual.
#pragma once

#include <array>
#include <variant>

#include "catalog/method/method.hpp"
#include "catalog/objective/objective.hpp"

namespace hdlab {

// An index into kFamilies.
enum class Family : std::uint8_t {};
inline constexpr std::array kFamilies{"objective", "kinetic",  "method", "noise",
                                      "start",     "schedule", "penalty"};

struct SliderInfo : Slider {
  bool reachesZero;
};

struct ParameterInfo {
  std::string_view name, label, symbol, help;
  Type type;
  std::string allowed;
  bool optional;
  std::optional<Family> family;
  std::optional<std::variant<double, std::string_view>> fallback, initial;
  std::optional<std::span<const std::string_view>> choices;
  std::optional<double> longest;
  std::optional<SliderInfo> slider;
};

struct KindInfo {
  std::string_view name, title, help;
  std::string tex;
  bool needsData;
  std::vector<ParameterInfo> parameters;
};

struct ObjectiveInfo : KindInfo {
  Dimensions dimensions;
  std::optional<std::string_view> matchedTex;
  std::optional<bool> convex;
  bool gallery;
  Window window;
};

struct MethodInfo : KindInfo {
  NoisyGradients noisyGradients;
  bool hamiltonian;  // it has a momentum p, a kinetic energy and a damping
  int mostDimensions;
  bool takesPenalty, needsSet;
  std::optional<std::string> text;  // with no option set, for a built-in method that is one
};

struct PenaltyInfo : KindInfo {
  bool isSet;
};

struct Catalog {
  int version, engine, mostMethods;
  std::vector<ParameterInfo> document, everyMethod;
  std::vector<ObjectiveInfo> objective;
  std::vector<MethodInfo> method;
  std::vector<PenaltyInfo> penalty;
  std::vector<KindInfo> kinetic, noise, schedule, start;
  std::vector<KindInfo> generated;  // data sets
};

Catalog describeCatalog();

}  // namespace hdlab
