#include "analysis/view/training_film.hpp"

#include "run/plan.hpp"

namespace hdlab {
namespace {

constexpr std::array kFirstReplicate{0};
constexpr int kMostValues = 16;
constexpr int kNumbersKept = 1'000'000;

}  // namespace

TrainingFilm::TrainingFilm(const Experiment& experiment, int method, int layer)
    : batch_(experiment, method, kFirstReplicate),
      workPerStep_(experiment.dimension() * workPerCoordinateStep(experiment, method)),
      length_(experiment.dimension()),
      frameCount_(std::clamp(kNumbersKept / length_, 16, layer < 0 ? 600 : 250)),
      widestGap_(std::max(1, (experiment.steps() + frameCount_ - 1) / frameCount_)) {
  const Settings objective = experiment.settings(1).child("objective");
  const auto layers = objective.entryIn(objectives()).layers;
  if (layer < 0 || layers == nullptr) {
    keepFrame({});
    return;
  }
  const std::vector<Layer> all = layers(objective);
  const Layer chosen = layer_.emplace(all[std::min<std::size_t>(layer, all.size() - 1)]);
  factors_.emplace(chosen.rows, chosen.columns);
  length_ = std::min({chosen.rows, chosen.columns, kMostValues});
}

bool TrainingFilm::advance(double work) {
  for (; work > 0 && !batch_.finished(); work -= workPerStep_) {
    const Point before = layer_ ? batch_.position(0) : Point();
    batch_.step();
    const int step = batch_.stepsTaken();
    if (step < nextKept_ && !batch_.finished()) continue;
    keepFrame(before);
    // Playback is slowest at first, so the frames are closest there.
    nextKept_ = step + std::clamp(step / (frameCount_ / 12), 1, widestGap_);
  }
  return batch_.finished();
}

void TrainingFilm::keepFrame(const Point& before) {
  frames_.push_back(batch_.stepsTaken());
  const Point x = batch_.position(0);
  if (!layer_ || !factors_) {
    frames_.insert(frames_.end(), x.data(), x.data() + x.size());
    return;
  }
  const Point update = x - before;
  const Point& found = factors_->decompose(&update[layer_->first]);
  std::vector<double> values(found.data(), found.data() + found.size());
  if (!std::isnan(values[0])) std::sort(values.begin(), values.end());
  const auto last = static_cast<int>(values.size()) - 1;
  for (int at = 0; at < length_; ++at) frames_.push_back(values[last - at * last / std::max(length_ - 1, 1)]);
}

}  // namespace hdlab
