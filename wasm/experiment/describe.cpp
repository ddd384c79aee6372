#include "experiment/describe.hpp"

#include <algorithm>

#include "catalog/families.hpp"
#include "catalog/penalty/penalty.hpp"
#include "data/generated.hpp"
#include "experiment/document.hpp"
#include "language/script/typeset.hpp"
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
  return {kind.name, kind.title, kind.help, std::string(kind.tex), kind.needsData, describe(kind.parameters)};
}

MethodInfo describe(const MethodEntry& entry) {
  const int most = entry.costPerDimension > 0 ? kMostDimensionsWithMatrices : kMostDimensions;
  MethodInfo out{describe(entry.kind), entry.noisy,   entry.isHamiltonian(), most,
                 entry.takesPenalty,   entry.needsSet};
  if (entry.text.empty()) return out;
  out.text = linesChosen(entry.text, [&](std::string_view name) {
    const auto field = std::ranges::find(entry.kind.parameters, name, &Parameter::name);
    return field != entry.kind.parameters.end() && field->fallback == 1.0;
  });
  script::Script script = script::parse(*out.text, script::Genre::kRule);
  std::erase_if(script.statements, [](const script::Statement& line) {
    return line.kind == script::Statement::kState || line.name() == "stored";
  });
  for (const script::TypesetLine& line : script::typeset(script))
    out.tex += (out.tex.empty() ? "" : ", \\quad ") + line.tex;
  return out;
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
    out.method.push_back(describe(entry));
  }
  for (const PenaltyEntry& entry : penalties()) out.penalty.push_back({describe(entry.kind), entry.isSet});
  for (const Kind* kind : kindsOf("kinetic")) out.kinetic.push_back(describe(*kind));
  for (const Kind* kind : kindsOf("noise")) out.noise.push_back(describe(*kind));
  for (const Kind* kind : kindsOf("schedule")) out.schedule.push_back(describe(*kind));
  for (const Kind* kind : kindsOf("start")) out.start.push_back(describe(*kind));
  for (const auto& set : regression::generatedSets()) out.generated.push_back(describe(set.kind));
  return out;
}

}  // namespace hdlab
