#include "experiment/sweep.hpp"

#include <array>
#include <nlohmann/json.hpp>
#include <numeric>
#include <utility>

#include "catalog/method/rule_program.hpp"
#include "catalog/penalty/penalty.hpp"
#include "math/spacing.hpp"
#include "schema/fields.hpp"
#include "schema/refusal.hpp"

namespace hdlab {
namespace {

constexpr int kMostValues = 512;
constexpr double kMostRuns = 1e7;
constexpr std::string_view kEveryMethod = "methods.*.";

constexpr Parameter kPath{.name = "path", .type = Type::kText, .range = {0, 200}};
constexpr std::array kListedAxis{kPath, Parameter{.name = "values", .type = Type::kVector}};
constexpr std::array kSpacedAxis{
    kPath, Parameter{.name = "from"}, Parameter{.name = "to"},
    Parameter{.name = "count", .type = Type::kWhole, .range = {2, kMostValues}},
    Parameter{.name = "scale", .type = Type::kText, .range = {0, 20}, .optional = true}};

Json readAxis(const Json& input, const std::string& path) {
  if (!input.is_object())
    throw Refusal(path, R"(must be an object with a "path", and "values" or "from", "to" and "count".)");
  if (input.contains("values")) {
    Json axis = readFields(input, kListedAxis, path);
    if (axis["values"].size() > kMostValues) throw Refusal(path + ".values", "has more than 512 values.");
    return axis;
  }
  Json axis = readFields(input, kSpacedAxis, path);
  if (!axis.contains("scale")) axis["scale"] = "linear";
  const bool logarithmic = axis["scale"] == "log";
  if (!logarithmic && axis["scale"] != "linear")
    throw Refusal(path + ".scale", R"(must be "linear" or "log".)");
  for (const char* end : {"from", "to"}) {
    if (logarithmic && axis[end].get<double>() <= 0)
      throw Refusal(path + "." + end, "must be above 0 on a log scale.");
  }
  return axis;
}

std::vector<double> valuesOf(const Json& axis) {
  if (axis.contains("values")) return axis.at("values").get<std::vector<double>>();
  return evenlySpaced(axis.at("from"), axis.at("to"), axis.at("count"), axis.at("scale") == "log");
}

std::vector<std::string> fieldsOf(const Experiment& experiment, const std::string& path) {
  if (!path.starts_with(kEveryMethod)) return {path};
  std::vector<std::string> fields;
  for (int method = 0; method < experiment.methodCount(); ++method) {
    std::string field = "methods." + std::to_string(method) + path.substr(kEveryMethod.size() - 1);
    if (experiment.field(field) != nullptr) fields.push_back(std::move(field));
  }
  return fields;
}

// A number of the document, or a field that an object of it leaves out, which the cells' check then judges.
bool canBeSwept(const Experiment& experiment, const std::string& path) {
  if (path.starts_with("view") || path.starts_with("sweep") || path == "version" || path == "engine")
    return false;
  // A network's widths give its dimension.
  if (path == "dimension" && experiment.field("objective.hidden") != nullptr) return false;
  if (const Json* field = experiment.field(path)) return field->is_number();
  const std::size_t dot = path.rfind('.');
  const Json* parent = dot == std::string::npos ? nullptr : experiment.field(path.substr(0, dot));
  return parent != nullptr && parent->is_object();
}

// A dimension within the limits goes to the nearest that the objective allows; one outside them is refused.
double allowedDimension(const Experiment& experiment, double wanted) {
  const auto [least, most, multipleOf] =
      experiment.settings(1).child("objective").entryIn(objectives()).dimensions;
  if (std::round(wanted) < 1 || std::round(wanted) > kMostDimensions) return std::round(wanted);
  return std::clamp<double>(std::round(wanted / multipleOf) * multipleOf, least, most);
}

// A problem's constants, a minimum under a penalty and the sizes in a rule are worked out once for a block.
bool isSharedByLanes(const Experiment& experiment, const std::string& path) {
  const Settings document = experiment.settings(1);
  if (path.starts_with("objective.")) return hasPenalty(document) || document.child("objective").has("text");
  for (int index = 0; index < experiment.methodCount(); ++index) {
    const Settings method = document.element("methods", index);
    const std::string prefix = "methods." + std::to_string(index) + ".parameters.";
    if (method.has("text") && path.starts_with(prefix))
      return ruleProgramOf(method, {.isCheck = true})->fixedParameters.contains(path.substr(prefix.size()));
  }
  return path.starts_with("penalty.");
}

}  // namespace

Json readSweep(const Json& sweep) {
  if (!sweep.is_array() || sweep.empty() || sweep.size() > 2)
    throw Refusal("sweep", "must be a list of one or two axes.");
  Json axes = Json::array();
  for (const Json& axis : sweep) axes.push_back(readAxis(axis, "sweep." + std::to_string(axes.size())));
  return axes;
}

Sweep::Sweep(Experiment experiment) : experiment_(std::move(experiment)) {
  const Json* sweep = experiment_.field("sweep");
  for (std::size_t index = 0; sweep != nullptr && index < sweep->size(); ++index) {
    const std::string where = "sweep." + std::to_string(index) + ".path";
    const std::string path = sweep->at(index).at("path");
    Axis axis{path, fieldsOf(experiment_, path), valuesOf(sweep->at(index)), false};
    if (axis.fields.empty() || !canBeSwept(experiment_, axis.fields[0])) {
      throw Refusal(
          where,
          "\"" + path + R"(" names no number of the document. A path looks like "methods.0.stepSize".)");
    }
    if (index > 0 && std::ranges::find_first_of(axis.fields, axes_[0].fields) != axis.fields.end()) {
      throw Refusal(where, "names a number that the first axis already sweeps.");
    }
    const Json* field = experiment_.field(axis.fields[0]);
    if (field != nullptr && field->is_number_integer()) {
      for (double& value : axis.values)
        value = path == "dimension" ? allowedDimension(experiment_, value) : std::round(value);
      axis.structural = path != "seed";
    }
    axis.structural |= std::ranges::any_of(
        axis.fields, [&](const std::string& each) { return isSharedByLanes(experiment_, each); });
    // These change the rows, which the lanes of a block share.
    if (path == "objective.holdout" || path == "objective.data.noise") axis.structural = true;
    if (path == "replicates") replicatesAxis_ = static_cast<int>(index);
    cellCount_ *= static_cast<int>(axis.values.size());
    axes_.push_back(std::move(axis));
  }
}

void Sweep::check() const {
  if (axes_.empty()) return;
  // Every range is an interval, so the extreme values stand for those between them.
  std::vector<int> corners{0};
  for (std::size_t axis = 0; axis < axes_.size(); ++axis) {
    const std::vector<double>& values = axes_[axis].values;
    const auto [least, most] = std::minmax_element(values.begin(), values.end());
    for (const int corner : std::exchange(corners, {})) {
      for (const auto end : {least, most})
        corners.push_back(corner + cellAlong(axis, static_cast<int>(end - values.begin())));
    }
  }
  for (const int corner : corners) experimentAt(corner);

  if (const double runs = runCount(); runs > kMostRuns) {
    throw Refusal("sweep", "cells × methods × replicates must be at most 10000000, not " +
                               std::to_string(static_cast<std::int64_t>(runs)) + ".");
  }
}

int Sweep::replicatesOf(int cell) const {
  return replicatesAxis_ < 0 ? experiment_.replicates() : static_cast<int>(valueAt(cell, replicatesAxis_));
}

double Sweep::runCount() const {
  double runs = 0;
  for (int cell = 0; cell < cellCount_; ++cell) runs += replicatesOf(cell);
  return runs * experiment_.methodCount();
}

Experiment Sweep::experimentAt(int cell) const {
  if (axes_.empty()) return experiment_;
  std::vector<std::pair<std::string, double>> changes;
  std::string indices;
  for (std::size_t axis = 0; axis < axes_.size(); ++axis) {
    for (const std::string& field : axes_[axis].fields) changes.emplace_back(field, valueAt(cell, axis));
    indices += (axis == 0 ? "" : ", ") + std::to_string(indexOf(cell, axis));
  }
  try {
    // Each task of a sweep begins from the first cell, and so shares what has been compiled for it.
    if (cell != 0) return experiment_.with(changes);
    return *experiment_.settings(1).remembered<Experiment>(
        "first cell", [&] { return std::make_shared<Experiment>(experiment_.with(changes)); });
  } catch (const Refusal& refusal) {
    throw Refusal("sweep, cell [" + indices + "]", refusal.what());
  }
}

int Sweep::groupOf(int cell) const {
  int first = 0;
  for (std::size_t axis = 0; axis < axes_.size(); ++axis) {
    if (axes_[axis].structural) first += cellAlong(axis, indexOf(cell, axis));
  }
  return first;
}

std::vector<Variation> Sweep::variations(const Experiment& group, std::span<const int> cells) const {
  std::vector<Variation> variations;
  for (std::size_t axis = 0; axis < axes_.size(); ++axis) {
    if (axes_[axis].structural) continue;
    std::vector<double> values;
    for (const int cell : cells) values.push_back(valueAt(cell, axis));
    for (const std::string& field : axes_[axis].fields) variations.push_back({group.field(field), values});
  }
  return variations;
}

}  // namespace hdlab
