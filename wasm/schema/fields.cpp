#include "schema/fields.hpp"

#include <algorithm>
#include <array>
#include <cmath>
#include <nlohmann/json.hpp>

#include "schema/refusal.hpp"

namespace hdlab {
namespace {

constexpr std::size_t kLongestQuote = 60;

std::string quoted(const Json& value) {
  if (value.is_object()) return "an object";
  return value.is_array() ? "a list" : shortened(value.dump());
}

std::string rangeText(const Range& range) {
  const bool bounded = range.high < kUnbounded;
  if (range.low == -kUnbounded) return "";
  if (!bounded) return (range.excludesLow ? " above " : " of at least ") + numberText(range.low);
  return (range.excludesLow ? " above " : " from ") + numberText(range.low) +
         (range.excludesHigh ? " to below " : " up to ") + numberText(range.high);
}

bool contains(const Range& range, double value) {
  return (range.excludesLow ? value > range.low : value >= range.low) &&
         (range.excludesHigh ? value < range.high : value <= range.high);
}

std::string join(const std::string& path, std::string_view name) {
  return (path.empty() ? "" : path + ".") + shortened(std::string(name));
}

// Lower-case letters and digits in sorted order: equal for "stpes" and "Steps", or "step_size" and
// "stepSize".
std::string lettersOf(std::string_view name) {
  std::string letters;
  for (const char c : name.substr(0, kLongestQuote)) {
    const char lower = static_cast<char>(c | 0x20);
    if ((lower >= 'a' && lower <= 'z') || (c >= '0' && c <= '9')) {
      letters.insert(std::upper_bound(letters.begin(), letters.end(), lower), lower);
    }
  }
  return letters;
}

std::string choicesText(std::span<const std::string_view> names, std::string_view given) {
  std::string list;
  std::string hint;
  for (const std::string_view name : names) {
    list += (list.empty() ? "" : ", ") + std::string(name);
    if (lettersOf(name) == lettersOf(given)) hint = " Did you mean \"" + std::string(name) + "\"?";
  }
  return hint + " Allowed: " + list + ".";
}

// Adding 0 turns -0 into 0, which a link could not tell apart.
double plainNumber(const Json& value) { return value.get<double>() + 0.0; }

std::size_t characterCount(const std::string& utf8) {
  return std::count_if(utf8.begin(), utf8.end(), [](char byte) { return (byte & 0xc0) != 0x80; });
}

Json readVector(const Json& list, const std::string& path) {
  Json result = Json::array();
  for (const Json& coordinate : list) {
    if (!coordinate.is_number()) {
      throw Refusal(join(path, std::to_string(result.size())),
                    "must be a number, not " + quoted(coordinate) + ".");
    }
    result.push_back(plainNumber(coordinate));
  }
  return result;
}

Json readNumbers(const Json& object, const std::string& path) {
  Json result = Json::object();
  for (auto field = object.begin(); field != object.end(); ++field) {
    if (!field->is_number())
      throw Refusal(join(path, field.key()), "must be a number, not " + quoted(*field) + ".");
    result[field.key()] = plainNumber(*field);
  }
  return result;
}

bool isAmong(std::span<const std::string_view> choices, const Json& value) {
  return value.is_string() &&
         std::ranges::find(choices, value.get_ref<const std::string&>()) != choices.end();
}

Json readNames(const Json& list, const std::string& path) {
  for (std::size_t index = 0; index < list.size(); ++index) {
    if (!list[index].is_string())
      throw Refusal(join(path, std::to_string(index)),
                    "must be a column's name, not " + quoted(list[index]) + ".");
  }
  return list;
}

bool namesTable(const Json& value) { return value.contains("name") || value.contains("digest"); }

// How the table's file is read. See web/lab/tables/reading.ts, which checks what the values mean.
Json readReading(const Json& object, const std::string& path) {
  static constexpr auto kText = [](std::string_view name) {
    return Parameter{.name = name, .type = Type::kText, .range = {0, 10'000}, .optional = true};
  };
  static constexpr std::array kChoices{
      kText("encoding"),
      kText("separator"),
      kText("decimal"),
      Parameter{.name = "header", .type = Type::kWhole, .range = from(0), .optional = true},
      Parameter{.name = "missing", .type = Type::kNames, .optional = true},
      kText("skip"),
      kText("keep")};
  if (!object.is_object()) throw Refusal(path, "must be an object, not " + quoted(object) + ".");
  return readFields(object, kChoices, path);
}

// Inline rows do not get here: web/lab/workers/data.ts takes them out, and leaves their digest.
Json readData(const Json& object, const std::string& path) {
  // wasm/data/generated.cpp says which sets take a seed and a noise, and in what range.
  static constexpr std::array kShipped{
      Parameter{.name = "name", .type = Type::kText, .range = {0, 100}},
      Parameter{.name = "seed", .type = Type::kWhole, .range = {0, 4'294'967'295.0}, .optional = true},
      Parameter{.name = "noise", .optional = true}};
  static constexpr std::array kOwn{Parameter{.name = "digest", .type = Type::kText, .range = {0, 100}},
                                   Parameter{.name = "columns", .type = Type::kNames}};
  static constexpr std::array<std::string_view, 1> kReading{"reading"};
  if (object.contains("name")) return readFields(object, kShipped, path);
  Json data = readFields(object, kOwn, path, kReading);
  if (object.contains("reading")) data["reading"] = readReading(object.at("reading"), join(path, "reading"));
  return data;
}

Json readValue(const Json& value, const Parameter& parameter, const std::string& path, KindsOf kindsOf);

bool isTextWithin(const Json& value, double characters) {
  return value.is_string() && static_cast<double>(characterCount(value)) <= characters;
}

bool isFilledList(const Json& value) { return value.is_array() && !value.empty(); }

Json readWholes(const Json& items, const Parameter& parameter, const std::string& path, KindsOf kindsOf) {
  const Parameter each{.type = Type::kWhole, .range = parameter.range};
  Json list = Json::array();
  for (const Json& item : items)
    list.push_back(readValue(item, each, join(path, std::to_string(list.size())), kindsOf));
  return list;
}

Json readValue(const Json& value, const Parameter& parameter, const std::string& path, KindsOf kindsOf) {
  const bool inRange = value.is_number() && contains(parameter.range, plainNumber(value));
  switch (parameter.type) {
    case Type::kReal:
      if (inRange) return plainNumber(value);
      break;
    case Type::kWhole:
      if (inRange && plainNumber(value) == std::round(plainNumber(value))) return value.get<std::int64_t>();
      break;
    case Type::kFlag:
      if (value.is_boolean()) return value;
      break;
    case Type::kRealOrText:
      if (value.is_number()) return plainNumber(value);
      [[fallthrough]];
    case Type::kText:
      if (isTextWithin(value, parameter.range.high)) return value;
      break;
    case Type::kVector:
      if (isFilledList(value)) return readVector(value, path);
      break;
    case Type::kNumbers:
      if (value.is_object()) return readNumbers(value, path);
      break;
    case Type::kChoice:
      if (isAmong(parameter.choices, value)) return value;
      break;
    case Type::kNames:
      if (value.is_array()) return readNames(value, path);
      break;
    case Type::kData:
      if (namesTable(value)) return readData(value, path);
      break;
    case Type::kWholes:
      if (value.is_array()) return readWholes(value, parameter, path, kindsOf);
      break;
    case Type::kKind: return readKind(value, kindsOf, parameter.family, path);
  }
  throw Refusal(path, "must be " + allowedValues(parameter) + ", not " + quoted(value) + ".");
}

Json fallbackOf(const Parameter& parameter, double value) {
  if (parameter.type == Type::kFlag) return value != 0;
  if (parameter.type == Type::kWhole) return static_cast<std::int64_t>(value);
  return value;
}

}  // namespace

std::string shortened(const std::string& text) {
  return text.size() <= kLongestQuote ? text : text.substr(0, kLongestQuote) + "…";
}

std::string numberText(double value) {
  return value == std::round(value) && std::abs(value) < 1e15
             ? std::to_string(static_cast<std::int64_t>(value))
             : Json(value).dump();
}

std::string allowedValues(const Parameter& parameter) {
  switch (parameter.type) {
    case Type::kReal: return "a number" + rangeText(parameter.range);
    case Type::kWhole: return "a whole number" + rangeText(parameter.range);
    case Type::kFlag: return "true or false";
    case Type::kText: return "text of at most " + numberText(parameter.range.high) + " characters";
    case Type::kVector: return "a list of one or more numbers";
    case Type::kNumbers: return R"(an object of numbers, such as {"a": 1})";
    case Type::kRealOrText:
      return "a number, or a formula of at most " + numberText(parameter.range.high) + " characters";
    case Type::kChoice: {
      std::string list;
      for (const std::string_view choice : parameter.choices)
        list += (list.empty() ? "one of " : ", ") + std::string(choice);
      return list;
    }
    case Type::kWholes: return "a list of whole numbers" + rangeText(parameter.range);
    case Type::kNames: return "a list of column names";
    case Type::kData: return R"(a table, as {"columns": […], "rows": […]}, or a shipped one, as {"name": …})";
    case Type::kKind: break;
  }
  return "an object whose \"kind\" names the " + std::string(parameter.family);
}

Json readFields(const Json& object, std::span<const Parameter> parameters, const std::string& path,
                std::span<const std::string_view> others, KindsOf kindsOf) {
  std::vector<std::string_view> names(others.begin(), others.end());
  for (const Parameter& parameter : parameters) names.push_back(parameter.name);
  for (auto field = object.begin(); field != object.end(); ++field) {
    if (std::find(names.begin(), names.end(), field.key()) == names.end()) {
      throw Refusal(join(path, field.key()), "unknown field." + choicesText(names, field.key()));
    }
  }

  Json result = Json::object();
  for (const Parameter& parameter : parameters) {
    const std::string where = join(path, parameter.name);
    if (object.contains(parameter.name)) {
      result[parameter.name] = readValue(object.at(parameter.name), parameter, where, kindsOf);
    } else if (parameter.fallback) {
      result[parameter.name] = fallbackOf(parameter, *parameter.fallback);
    } else if (!parameter.fallbackKind.empty()) {
      result[parameter.name]["kind"] = parameter.fallbackKind;
    } else if (!parameter.choices.empty()) {
      result[parameter.name] = parameter.choices[0];
    } else if (!parameter.optional) {
      throw Refusal(where, "is missing. It must be " + allowedValues(parameter) + ".");
    }
  }
  return result;
}

Json readKind(const Json& object, KindsOf kindsOf, std::string_view family, const std::string& path,
              std::span<const Parameter> common) {
  const bool named = object.contains("kind") && object.at("kind").is_string();
  const std::string name = named ? object.at("kind").get<std::string>() : "";
  std::vector<std::string_view> names;
  for (const Kind* kind : kindsOf(family)) {
    names.push_back(kind->name);
    if (kind->name != name) continue;
    std::vector<Parameter> parameters{{.name = "kind", .type = Type::kText, .range = {}}};
    parameters.insert(parameters.end(), kind->parameters.begin(), kind->parameters.end());
    parameters.insert(parameters.end(), common.begin(), common.end());
    return readFields(object, parameters, path, {}, kindsOf);
  }
  if (!object.is_object()) {
    throw Refusal(path, "must be an object such as {\"kind\": \"" + std::string(names[0]) + "\"}, not " +
                            quoted(object) + ".");
  }
  const std::string problem =
      object.contains("kind") ? "unknown kind " + quoted(object.at("kind")) : "is missing";
  throw Refusal(join(path, "kind"), problem + "." + choicesText(names, name));
}

}  // namespace hdlab
