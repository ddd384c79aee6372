#include "experiment/rules.hpp"

#include <nlohmann/json.hpp>

#include "catalog/method/rule_program.hpp"
#include "language/script/typed.hpp"
#include "schema/fields.hpp"
#include "schema/refusal.hpp"

namespace hdlab {
namespace {

constexpr double kFarthestEnd = 1e100;

Slider sliderOver(double low, double high) { return {low, high, low > 0 && high >= 50 * low}; }

// A value from a half to below 1 is taken for a share, such as a momentum.
Slider sliderAround(double value) {
  value = std::clamp(value, -kFarthestEnd / 100, kFarthestEnd / 100);
  if (value >= 0.5 && value < 1) return {0, std::max(0.999, value)};
  if (value > 0) return sliderOver(std::max(value / 100, 1 / kFarthestEnd), std::max(value * 100, 1e-96));
  return value == 0 ? Slider{0, 1} : Slider{2 * value, 0};
}

}  // namespace

Json readRanges(const Json& ranges, const Json& rule, const std::string& path) {
  if (!ranges.is_object()) throw Refusal(path, R"(must be an object such as {"mu": [0, 0.99]}.)");
  Json checked = Json::object();
  for (const auto& [name, range] : ranges.items()) {
    const std::string where = path + "." + shortened(name);
    if (name != "eps" && !(rule.contains("parameters") && rule.at("parameters").contains(name)))
      throw Refusal(where, "names neither eps nor one of the rule's parameters.");
    if (!range.is_array() || range.size() != 2 || !range[0].is_number() || !range[1].is_number())
      throw Refusal(where, "must be a list of two numbers, the lower end and the upper end.");
    const double low = range[0].get<double>() + 0.0, high = range[1].get<double>() + 0.0;
    if (low > high) throw Refusal(where, "must have its lower end first.");
    if (low < -kFarthestEnd || high > kFarthestEnd) throw Refusal(where, "must lie within ±1e100.");
    if (name == "eps" && low <= 0) throw Refusal(where, "must lie above 0, as a step size does.");
    checked[name] = Json::array({low, high});
  }
  return checked;
}

RuleFacts factsOf(const Settings& rule) {
  const auto program = ruleProgramOf(rule, {.isCheck = true});
  RuleFacts facts{{}, program->numbers, program->momentum != RuleProgram::kAbsent};
  const auto add = [&](const std::string& name, std::string path, Slider slider) {
    const bool hasRange = rule.has("ranges") && rule.child("ranges").has(name);
    if (hasRange) {
      const Json& range = rule.child("ranges").child(name).json();
      slider = sliderOver(range[0], range[1]);
    }
    facts.read.push_back({name, std::move(path), slider, hasRange,
                          slider.low == slider.high || program->fixedParameters.contains(name)});
  };
  const auto& free = program->script->freeNames;
  if (std::ranges::find(free, "eps", &script::FreeName::name) != free.end())
    add("eps", "stepSize", kStepSize.slider);
  for (const script::FreeName& word : free) {
    const Json* value = script::parameterNamed(rule, word.name);
    if (value == nullptr) continue;
    const std::string key = rule.child("parameters").has(word.name) ? word.name : "\u00b5";
    add(key, "parameters." + key,
        program->fixedParameters.contains(word.name) ? Slider{1, std::max(20.0, 2 * value->get<double>())}
                                                     : sliderAround(*value));
  }
  return facts;
}

MethodAsRule asRule(const Settings& method) {
  const Kind& kind = method.entryIn(methods()).kind;
  Json rule = Json::object();
  decltype(MethodAsRule::words) words;
  rule["kind"] = "rule";
  rule["text"] = textOf(method);
  rule["stepSize"] = 1.0;
  for (const char* name : {"stepSize", "kinetic", "schedule", "noise", "label"}) {
    if (method.has(name)) rule[name] = method.child(name).json();
  }
  for (const script::FreeName& word : script::parse(textOf(method), script::Genre::kRule).freeNames) {
    const Parameter* field = word.name == "eps" ? nullptr : parameterCalled(kind, word.name);
    if (field == nullptr) continue;
    const double value = method.shared(field->name);
    rule["parameters"][word.name] = value;
    const Slider slider = field->slider;
    rule["ranges"][word.name] = Json::array({std::min(slider.low, value), std::max(slider.high, value)});
    words.emplace_back(field->name, word.name);
  }
  return {rule.dump(), words};
}

}  // namespace hdlab
