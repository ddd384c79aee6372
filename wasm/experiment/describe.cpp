#include "experiment/describe.hpp"

#include <algorithm>

#include "catalog/families.hpp"
#include "data/generated.hpp"
#include "experiment/document.hpp"
#include "schema/fields.hpp"

namespace hdlab {
namespace {

ParameterInfo describe(const Parameter& parameter) {
  ParameterInfo out{parameter.name, parameter.label,          parameter.symbol,  parameter.help,
                    parameter.type, allowedValues(parameter), parameter.optional};
  if (parameter.type == Type::kKind)
    out.family = static_cast<Family>(std::find(kFamilies.begin(), kFamilies.end(), parameter.family) -
                                     kFamilies.begin());
  if (parameter.fallback) out.fallback = *parameter.fallback;
  if (!parameter.fallbackKind.empty()) out.fallback = parameter.fallbackKind;
  if (!parameter.choices.empty()) {
    out.choices = parameter.choices;
    out.fallback = parameter.choices[0];
  }
  if (parameter.initial) out.initial = *parameter.initial;
  if (!parameter.initialText.empty()) out.initial = parameter.initialText;
  if (parameter.type == Type::kText || parameter.type == Type::kRealOrText)
    out.longest = parameter.range.high;
  const bool hasZero =
      parameter.type == Type::kReal && parameter.range.low == 0 && !parameter.range.excludesLow;
  if (parameter.slider.high > parameter.slider.low)
    out.slider = SliderInfo{parameter.slider, parameter.slider.logarithmic && hasZero};
  return out;
}

std::vector<ParameterInfo> describe(std::span<const Parameter> parameters) {
  std::vector<ParameterInfo> list;
  for (const Parameter& parameter : parameters) list.push_back(describe(parameter));
  return list;
}

KindInfo describe(const Kind& kind) {
  return {kind.name, kind.title, kind.help, kind.tex, kind.needsData, describe(kind.parameters)};
}

}  // namespace

Catalog describeCatalog() {
  Catalog out{kFormatVersion, kEngine, kMostMethods, describe(documentParameters()),
              describe(commonMethodParameters())};
  for (const ObjectiveEntry& entry : objectives()) {
    const auto matchedTex = entry.matched != nullptr ? std::optional(entry.matchedTex) : std::nullopt;
    out.objective.push_back(
        {describe(entry.kind), entry.dimensions, matchedTex, entry.convex, entry.gallery, entry.window});
  }
  for (const MethodEntry& entry : methods()) {
    const int most = entry.costPerDimension > 0 ? kMostDimensionsWithMatrices : kMostDimensions;
    out.method.push_back({describe(entry.kind), entry.noisy, entry.isHamiltonian(), most});
  }
  for (const Kind* kind : kindsOf("kinetic")) out.kinetic.push_back(describe(*kind));
  for (const Kind* kind : kindsOf("noise")) out.noise.push_back(describe(*kind));
  for (const Kind* kind : kindsOf("schedule")) out.schedule.push_back(describe(*kind));
  for (const Kind* kind : kindsOf("start")) out.start.push_back(describe(*kind));
  for (const auto& set : regression::generatedSets()) out.generated.push_back(describe(set.kind));
  return out;
}

}  // namespace hdlab
