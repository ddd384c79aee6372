#include "catalog/objective/network_settings.hpp"

#include <nlohmann/json.hpp>

#include "catalog/objective/regression_settings.hpp"
#include "data/network_loss.hpp"
#include "schema/fields.hpp"
#include "schema/refusal.hpp"

namespace hdlab::network {
namespace {

using regression::designOf;
using regression::modelOf;

constexpr std::size_t kMostHiddenLayers = 8;
constexpr std::int64_t kUsualWidth = 8;
constexpr double kMostWeightsByRows = 1e9;

// The inputs, the hidden layers' units, and the outputs.
std::vector<int> widthsOf(const Json& objective) {
  const auto design = designOf(objective);
  const auto labels = static_cast<int>(design->layout().labels.size());
  std::vector<int> widths{static_cast<int>(design->layout().features.size())};
  for (const Json& width : objective.at("hidden")) widths.push_back(width.get<int>());
  widths.push_back(labels > 2 ? labels : 1);
  return widths;
}

std::vector<Layer> layersBetween(const std::vector<int>& widths) {
  std::vector<Layer> layers;
  for (std::size_t index = 1; index < widths.size(); ++index)
    layers.push_back({layers.empty() ? 0 : layers.back().end(), widths[index], widths[index - 1]});
  return layers;
}

}  // namespace

std::vector<Layer> layersOf(const Settings& objective) { return layersBetween(widthsOf(objective.json())); }

Architecture architectureOf(const Settings& objective) {
  return {layersOf(objective),
          objective.text("activation") == "relu" ? Activation::kRelu : Activation::kTanh};
}

int settle(Json& objective) {
  if (!objective.contains("hidden")) objective["hidden"] = Json::array({kUsualWidth, kUsualWidth});
  if (objective["hidden"].size() > kMostHiddenLayers)
    throw Refusal("objective.hidden", "has more than the limit of 8 hidden layers.");
  regression::chooseColumns(objective);
  const std::vector<int> widths = widthsOf(objective);
  if (widths[0] == 0) throw Refusal("objective.features", "a network needs at least one feature.");
  const int weights = layersBetween(widths).back().end();
  const int rows = designOf(objective)->rows();
  if (weights <= kMostDimensions && static_cast<double>(weights) * rows <= kMostWeightsByRows) return weights;
  throw Refusal("objective.hidden",
                "gives " + std::to_string(weights) + " weights on " + std::to_string(rows) +
                    " rows. The limits are 100,000 weights, and a billion for weights × rows. Use fewer or "
                    "narrower layers.");
}

Objective objectiveOf(const Settings& objective) {
  const Shape shape = objective.shape();
  const auto design = designOf(objective.json());
  const Architecture architecture = architectureOf(objective);
  const Model model = modelOf(objective);
  const RunIdentity first{1, 0};
  const auto scorer = [=](FitScore score) -> Scorer {
    const auto rows = regression::rowsScored(design, score);
    return rows ? networkScorer(rows, architecture, model, shape, score.accuracy) : nullptr;
  };
  return {.function = networkLoss(design, architecture, model, shape),
          .minimum = shape.lanes(kNaN),
          .start = drawStarts(objective, {&first, 1}),
          .scorer = scorer};
}

std::unique_ptr<Function> makeMinibatch(const Settings& objective, const RowDraws& draws) {
  return networkLoss(designOf(objective.json()), architectureOf(objective), modelOf(objective),
                     objective.shape(), &draws);
}

Block drawStarts(const Settings& objective, std::span<const RunIdentity> runs) {
  const Shape shape{static_cast<int>(runs.size()), objective.shape().dimension};
  WordDraws words(runs, Purpose::kWeights, shape.dimension);
  words.next();
  Block start = shape.block();
  for (const Layer layer : layersOf(objective)) {
    const double reach = std::sqrt(6.0 / (layer.rows + layer.columns));
    for (int lane = 0; lane < shape.width; ++lane) {
      const std::uint32_t* word = words.high(words.streamOf(lane));
      for (int at = layer.first; at < layer.firstBias(); ++at)
        start[at * shape.width + lane] = reach * ((word[at] + 0.5) * 0x1p-31 - 1);
    }
  }
  return start;
}

double costOfRow(const Settings& objective) {
  double units = 0;
  for (const Layer layer : layersOf(objective)) units += layer.rows;
  return 0.7 + (10 + 6 * units) / objective.shape().dimension;
}

double costOfAllRows(const Settings& objective) {
  return regression::rowsOf(objective) * costOfRow(objective);
}

}  // namespace hdlab::network
