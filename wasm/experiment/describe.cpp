#include "experiment/describe.hpp"

#include <array>
#include <nlohmann/json.hpp>

#include "catalog/families.hpp"
#include "catalog/method/method.hpp"
#include "catalog/objective/objective.hpp"
#include "experiment/document.hpp"
#include "schema/fields.hpp"

namespace hdlab {
namespace {

Json describe(const Parameter& parameter) {
  constexpr std::array<std::string_view, 11> kTypes{"real",   "whole", "flag",    "text",
                                                    "vector", "kind",  "numbers", "real-or-text",
                                                    "choice", "names", "data"};
  Json out;
  out["name"] = parameter.name;
  out["label"] = parameter.label;
  out["symbol"] = parameter.symbol;
  out["help"] = parameter.help;
  out["type"] = kTypes.at(static_cast<std::size_t>(parameter.type));
  out["allowed"] = allowedValues(parameter);
  out["optional"] = parameter.optional;
  if (parameter.type == Type::kKind) out["family"] = parameter.family;
  if (parameter.fallback) out["fallback"] = *parameter.fallback;
  if (!parameter.fallbackKind.empty()) out["fallback"] = parameter.fallbackKind;
  for (const std::string_view choice : parameter.choices) out["choices"].push_back(choice);
  if (!parameter.choices.empty()) out["fallback"] = parameter.choices[0];
  if (parameter.initial) out["initial"] = *parameter.initial;
  if (!parameter.initialText.empty()) out["initial"] = parameter.initialText;
  if (parameter.type == Type::kText || parameter.type == Type::kRealOrText)
    out["longest"] = parameter.range.high;
  if (parameter.slider.high > parameter.slider.low) {
    Json& slider = out["slider"];
    slider["low"] = parameter.slider.low;
    slider["high"] = parameter.slider.high;
    slider["logarithmic"] = parameter.slider.logarithmic;
    slider["reachesZero"] = parameter.slider.logarithmic && parameter.type == Type::kReal &&
                            parameter.range.low == 0 && !parameter.range.excludesLow;
  }
  return out;
}

Json describe(std::span<const Parameter> parameters) {
  Json list = Json::array();
  for (const Parameter& parameter : parameters) list.push_back(describe(parameter));
  return list;
}

Json describe(const Kind& kind) {
  Json out;
  out["name"] = kind.name;
  out["title"] = kind.title;
  out["help"] = kind.help;
  out["tex"] = kind.tex;
  out["needsData"] = kind.needsData;
  out["parameters"] = describe(kind.parameters);
  return out;
}

Json describe(const ObjectiveEntry& entry) {
  Json out = describe(entry.kind);
  out["dimensions"]["least"] = entry.dimensions.least;
  out["dimensions"]["most"] = entry.dimensions.most;
  out["dimensions"]["multipleOf"] = entry.dimensions.multipleOf;
  if (entry.matched != nullptr) out["matchedTex"] = entry.matchedTex;
  if (entry.convex) out["convex"] = *entry.convex;
  out["gallery"] = entry.gallery;
  Json& window = out["window"];
  window["left"] = entry.window.left;
  window["right"] = entry.window.right;
  window["bottom"] = entry.window.bottom;
  window["top"] = entry.window.top;
  return out;
}

Json describe(const MethodEntry& entry) {
  constexpr std::array<std::string_view, 3> kNoisy{"none", "objective", "objective-and-kinetic"};
  Json out = describe(entry.kind);
  out["noisyGradients"] = kNoisy.at(static_cast<std::size_t>(entry.noisy));
  out["hamiltonian"] = entry.isHamiltonian();
  out["mostDimensions"] = entry.costPerDimension > 0 ? kMostDimensionsWithMatrices : kMostDimensions;
  return out;
}

}  // namespace

std::string describeCatalog() {
  Json out;
  out["version"] = kFormatVersion;
  out["engine"] = kEngine;
  out["mostMethods"] = kMostMethods;

  out["document"] = describe(documentParameters());
  out["everyMethod"] = describe(commonMethodParameters());
  for (const ObjectiveEntry& entry : objectives()) out["objective"].push_back(describe(entry));
  for (const MethodEntry& entry : methods()) out["method"].push_back(describe(entry));
  for (const std::string_view family : {"kinetic", "noise", "schedule", "start"}) {
    for (const Kind* kind : kindsOf(family)) out[family].push_back(describe(*kind));
  }
  return out.dump();
}

}  // namespace hdlab
