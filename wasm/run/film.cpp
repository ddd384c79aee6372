#include "run/film.hpp"

#include <utility>

namespace hdlab {
namespace {

constexpr int kMostValues = 16;
constexpr int kNumbersKept = 500'000;

}  // namespace

[[gnu::cold]] Film::Film(const Experiment& experiment, int layer)
    : frameCount_(layer < 0 ? std::clamp(kNumbersKept / experiment.dimension(), 12, 600) : 250),
      widestGap_(std::max(1, (experiment.steps() + frameCount_ - 1) / frameCount_)) {
  const Settings objective = experiment.settings(1).child("objective");
  const auto layers = objective.entryIn(objectives()).layers;
  if (layer < 0 || layers == nullptr) return;
  const std::vector<Layer> all = layers(objective);
  const Layer chosen = layer_.emplace(all[std::min<std::size_t>(layer, all.size() - 1)]);
  factors_.emplace(chosen.rows, chosen.columns);
}

[[gnu::cold]] void Film::watch(const Batch& batch, std::vector<double>& frames) {
  if (std::exchange(hasEnded_, batch.outcome(0).status != Status::kRunning)) return;
  const int step = batch.stepsTaken();
  const bool isKept = step >= nextKept_ || hasEnded_;
  // Playback is slowest at first, so the frames are closest there.
  if (isKept) nextKept_ = step + std::clamp(step / (frameCount_ / 12), 1, widestGap_);
  if (layer_) {
    const Point before = std::exchange(before_, batch.position(0));
    if (!isKept || step == 0) return;
    frames.push_back(step);
    appendUpdate(before_ - before, frames);
  } else if (isKept) {
    const Point x = batch.position(0);
    frames.push_back(step);
    frames.push_back(static_cast<double>(x.size()));
    frames.insert(frames.end(), x.data(), x.data() + x.size());
  }
}

[[gnu::cold]] void Film::appendUpdate(const Point& update, std::vector<double>& frames) {
  if (!layer_ || !factors_) return;
  const Point& found = factors_->decompose(&update[layer_->first]);
  std::vector<double> values(found.data(), found.data() + found.size());
  if (!std::isnan(values[0])) std::sort(values.begin(), values.end());
  const auto last = static_cast<int>(values.size()) - 1;
  const int count = std::min(last + 1, kMostValues);
  frames.push_back(count);
  for (int at = 0; at < count; ++at) frames.push_back(values[last - at * last / std::max(count - 1, 1)]);
}

}  // namespace hdlab
