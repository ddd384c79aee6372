#include "experiment/document.hpp"

#include <array>
#include <nlohmann/json.hpp>

#include "catalog/families.hpp"
#include "catalog/method/method.hpp"
#include "catalog/objective/objective.hpp"
#include "experiment/rules.hpp"
#include "experiment/sweep.hpp"
#include "schema/fields.hpp"
#include "schema/refusal.hpp"

namespace hdlab {
namespace {

constexpr int kDeepestNesting = 32;
constexpr int kMostFields = 10'000;

constexpr std::array kDocumentParameters{
    Parameter{.name = "version",
              .help = "The version of the file format.",
              .type = Type::kWhole,
              .range = {1, kFormatVersion},
              .fallback = kFormatVersion},
    Parameter{.name = "engine",
              .help = "The version of the lab's numerical code that the document was made with.",
              .type = Type::kWhole,
              .range = {0, kEngine},
              .fallback = kEngine},
    Parameter{.name = "title",
              .label = "Title",
              .help = "Plain text.",
              .type = Type::kText,
              .range = {0, 300},
              .optional = true},
    Parameter{.name = "notes",
              .label = "Notes",
              .help = "Plain text.",
              .type = Type::kText,
              .range = {0, 20'000},
              .optional = true},
    Parameter{.name = "objective",
              .label = "Function",
              .help = "The function to minimize.",
              .type = Type::kKind,
              .family = "objective"},
    Parameter{.name = "penalty",
              .label = "Penalty",
              .help = "A term h that is added to the function, or a set that x must stay in.",
              .type = Type::kKind,
              .family = "penalty",
              .optional = true},
    Parameter{.name = "dimension",
              .label = "Dimension",
              .symbol = "d",
              .help = "The number of coordinates. If it is left out, it comes from the data or the starting "
                      "point, or else is 2.",
              .type = Type::kWhole,
              .range = {1, kMostDimensions},
              .fallback = 2,
              .slider = {1, 4096, true}},
    Parameter{.name = "start",
              .label = "Start",
              .help = "Where the runs begin.",
              .type = Type::kKind,
              .family = "start",
              .fallbackKind = "default"},
    Parameter{.name = "startMomentum",
              .label = "Start momentum",
              .help = "The initial momentum p, for methods that have a momentum.",
              .type = Type::kKind,
              .family = "start",
              .fallbackKind = "default"},
    Parameter{.name = "noise",
              .label = "Noise",
              .help = "The gradient noise for every method that has no noise of its own.",
              .type = Type::kKind,
              .family = "noise",
              .fallbackKind = "none"},
    Parameter{.name = "steps",
              .label = "Steps",
              .help = "The maximum number of steps in a run.",
              .type = Type::kWhole,
              .range = {0, 1e8},
              .fallback = 10'000,
              .slider = {10, 1e6, true}},
    Parameter{.name = "replicates",
              .label = "Replicates",
              .help = "How many times each method is run, each time with its own random draws.",
              .type = Type::kWhole,
              .range = {1, 100'000},
              .fallback = 1,
              .slider = {1, 10'000, true}},
    Parameter{.name = "seed",
              .label = "Seed",
              .help = "The same seed gives the same random draws.",
              .type = Type::kWhole,
              .range = {0, 4'294'967'295.0},
              .fallback = 1},
    Parameter{.name = "tolerance",
              .label = "Tolerance",
              .help = "A run stops as converged when its gap, plus any kinetic energy, is this small. Noisy "
                      "runs use the default.",
              .range = from(0),
              .fallback = kDefaultTolerance},
    Parameter{
        .name = "targetGap",
        .label = "Target gap",
        .help =
            "The results count the steps until the gap, f minus its minimum, stays at or below this value.",
        .range = from(0),
        .fallback = 1e-8},
    Parameter{.name = "exactTarget",
              .label = "Exact target",
              .help = "Keeps the target gap even if rounding error hides so small a gap. Otherwise the "
                      "target is raised.",
              .type = Type::kFlag,
              .optional = true}};

constexpr std::array kCommonMethodParameters{
    Parameter{.name = "noise",
              .label = "Own noise",
              .help = "Replaces the experiment's noise for this method.",
              .type = Type::kKind,
              .family = "noise",
              .optional = true},
    Parameter{.name = "label",
              .label = "Label",
              .help = "Plain text.",
              .type = Type::kText,
              .range = {0, 200},
              .optional = true}};

// Objects are searched linearly and copied recursively, so their size and depth are capped while parsing.
Json parse(std::string_view text) {
  if (text.size() > kMostDocumentBytes) throw Refusal("document", "is larger than the limit of 16 MB.");
  int fields = 0;
  std::string field = "document";
  const auto limit = [&](int depth, Json::parse_event_t event, Json& parsed) {
    if (depth > kDeepestNesting) throw Refusal("document", "is nested more than 32 deep.");
    if (event == Json::parse_event_t::key) field = parsed.get<std::string>().substr(0, 60);
    const bool counted = event == Json::parse_event_t::key || event == Json::parse_event_t::object_start;
    if (counted && ++fields > kMostFields) throw Refusal("document", "has more than 10,000 fields.");
    return true;
  };
  try {
    return Json::parse(text, limit);
  } catch (const Json::out_of_range&) {
    throw Refusal(field, "holds a number too large for double precision (1.8e308).");
  } catch (const Json::parse_error& error) {
    const std::string_view message = error.what();
    throw Refusal("document",
                  "is not valid JSON: " + std::string(message.substr(message.find(']') + 2, 240)));
  }
}

// Checked before the other fields, as a newer document may have fields that are unknown here.
void refuseNewer(const Json& input, const std::string& field, int present) {
  if (!input.contains(field) || !input.at(field).is_number() || input.at(field).get<double>() <= present)
    return;
  throw Refusal(field, "this experiment is from a newer version of the lab (" + field + " " +
                           input.at(field).dump() + "; this one reads up to " + std::to_string(present) +
                           "). Update the lab to open it.");
}

void settleData(Json& document, bool dimensionGiven, const ObjectiveEntry& objective) {
  const int dimension = objective.settle(document["objective"]);
  // Once more, which puts the fields just written in their order.
  document["objective"] = readKind(document["objective"], kindsOf, "objective", "objective");
  // A table that is optional only suggests the dimension.
  if (!objective.kind.needsData && (dimensionGiven || document["start"].contains("x"))) return;
  // A network's dimension just follows its widths, which a sweep or an assignment may have changed.
  if (dimensionGiven && objective.layers == nullptr && document["dimension"].get<int>() != dimension) {
    throw Refusal("dimension", "is " + document["dimension"].dump() + ", but the data give " +
                                   std::to_string(dimension) + " coordinates. Leave it out.");
  }
  document["dimension"] = std::int64_t{dimension};
}

void checkNoise(const Json& owner, const std::string& path, const ObjectiveEntry& objective) {
  if (!owner.contains("noise") || objective.rows != nullptr) return;
  const std::string name = owner.at("noise").at("kind").get<std::string>();
  if (findKind(noises(), name)->kind.needsData)
    throw Refusal(
        path,
        name +
            " draws rows of a table, so it needs a regression, a network, or a problem that calls sample.");
}

void settleDimension(Json& document, bool given, const ObjectiveEntry& objective) {
  std::string source = "dimension";
  for (const std::string field : {"start", "startMomentum"}) {
    if (!document[field].contains("x")) continue;
    const auto count = static_cast<std::int64_t>(document[field]["x"].size());
    if (!given) {
      document["dimension"] = count;
      source = field + ".x";
      given = true;
    }
    if (count != document["dimension"].get<std::int64_t>()) {
      throw Refusal(field + ".x", "has " + std::to_string(count) + " coordinates, but the dimension is " +
                                      document["dimension"].dump() + ".");
    }
  }
  const int dimension = document["dimension"].get<int>();
  const auto [least, most, multipleOf] = objective.dimensions;
  if (dimension >= least && dimension <= most && dimension % multipleOf == 0) return;
  const std::string range = least == most
                                ? "of " + std::to_string(least)
                                : "from " + std::to_string(least) + " up to " + std::to_string(most);
  const std::string multiple = multipleOf == 1 ? "" : " that is a multiple of " + std::to_string(multipleOf);
  throw Refusal(source, std::string(objective.kind.name) + " needs a dimension " + range + multiple +
                            ", not " + std::to_string(dimension) + ".");
}

Json readMethod(const Json& input, const std::string& path, const ObjectiveEntry& objective) {
  if (input.contains("text") && input.contains("ranges")) {
    Json rule = input;
    rule.erase("ranges");
    rule = readMethod(rule, path, objective);
    rule["ranges"] = readRanges(input.at("ranges"), rule, path + ".ranges");
    return rule;
  }
  Json method = readKind(input, kindsOf, "method", path, kCommonMethodParameters);
  checkNoise(method, path + ".noise.kind", objective);
  const MethodEntry& entry = *findKind(methods(), method["kind"].get<std::string>());
  for (const Parameter& parameter : entry.kind.parameters) {
    if (parameter.name != "kinetic" || method.contains("kinetic")) continue;
    if (method.contains("text") && !usesKinetic(method["text"].get_ref<const std::string&>())) continue;
    method["kinetic"]["kind"] = objective.matched != nullptr ? "matched" : "relativistic";
    method = readKind(method, kindsOf, "method", path, kCommonMethodParameters);
  }
  if (method.contains("kinetic") && method["kinetic"]["kind"] == "matched" && objective.matched == nullptr) {
    throw Refusal(path + ".kinetic.kind",
                  std::string(objective.kind.name) +
                      " has no matched kinetic energy. Choose another, such as relativistic.");
  }
  return method;
}

Json readMethods(const Json& input, const ObjectiveEntry& objective) {
  if (!input.contains("methods") || !input.at("methods").is_array() || input.at("methods").empty() ||
      input.at("methods").size() > kMostMethods) {
    throw Refusal("methods", "must be a list of 1 to " + std::to_string(kMostMethods) + " methods.");
  }
  Json list = Json::array();
  for (const Json& method : input.at("methods")) {
    list.push_back(readMethod(method, "methods." + std::to_string(list.size()), objective));
  }
  return list;
}

}  // namespace

std::span<const Parameter> documentParameters() { return kDocumentParameters; }
std::span<const Parameter> commonMethodParameters() { return kCommonMethodParameters; }

Json readDocument(std::string_view text) {
  const Json input = parse(text);
  if (!input.is_object())
    throw Refusal("document", R"(must be a JSON object with an "objective" and "methods".)");
  refuseNewer(input, "version", kFormatVersion);
  refuseNewer(input, "engine", kEngine);

  constexpr std::array<std::string_view, 3> kOthers{"methods", "sweep", "view"};
  Json document = readFields(input, kDocumentParameters, "", kOthers, kindsOf);
  const ObjectiveEntry& objective = *findKind(objectives(), document["objective"]["kind"].get<std::string>());
  if (document["objective"].contains("data")) settleData(document, input.contains("dimension"), objective);
  settleDimension(document, input.contains("dimension") || objective.kind.needsData, objective);
  checkNoise(document, "noise.kind", objective);
  document["methods"] = readMethods(input, objective);
  if (input.contains("sweep")) document["sweep"] = readSweep(input.at("sweep"));
  if (input.contains("view")) {
    if (!input.at("view").is_object()) throw Refusal("view", "must be an object.");
    document["view"] = input.at("view");
  }
  return document;
}

}  // namespace hdlab
