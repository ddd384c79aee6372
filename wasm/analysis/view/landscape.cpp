#include "analysis/view/landscape.hpp"

#include <bit>
#include <cmath>

#include "run/plan.hpp"

namespace hdlab {
namespace {

constexpr int kMostInCloud = 32;

// A batch's width is a power of two, so the last replicate is repeated to fill it.
std::vector<int> lanesFor(int count) {
  std::vector<int> replicates(std::bit_ceil(static_cast<unsigned>(count)));
  for (int lane = 0; int& replicate : replicates) replicate = std::min(lane++, count - 1);
  return replicates;
}

}  // namespace

LandscapeTask::LandscapeTask(const Experiment& experiment, const Extent& extent, int across, int up)
    : LandscapeTask(experiment, extent, Plane(experiment, across, up)) {}

LandscapeTask::LandscapeTask(const Experiment& experiment, const Extent& extent, Plane plane)
    : plane_(std::move(plane)),
      extent_(extent),
      shape_{widestBlock(experiment.settings(1).child("objective")), experiment.dimension()},
      objective_(makeObjective(experiment.settings(shape_.width).child("objective"))),
      penalty_(penaltyOf(experiment.settings(1))),
      isSet_(penaltyEntryOf(experiment.settings(1)).isSet),
      weight_(std::max(1.0, objectiveCost(experiment.settings(1).child("objective")) / 5)) {
  const bool isGraph = shape_.dimension == 1;
  grid_.columns =
      isGraph ? 400 : std::clamp(static_cast<int>(std::sqrt(2e7 / shape_.dimension / weight_)), 28, 100);
  grid_.rows = isGraph ? 1 : grid_.columns;
}

bool LandscapeTask::advance(double work) {
  const int total = grid_.columns * grid_.rows;
  Block x = shape_.block();
  Block gradient = shape_.block();
  Lanes value = shape_.lanes();
  const Lanes baseline = baselineOf(objective_);
  int done = static_cast<int>(grid_.gaps.size());
  for (; done < total && work > 0; done += shape_.width) {
    for (int lane = 0; lane < shape_.width; ++lane) {
      const auto [row, column] = std::div(done + lane, grid_.columns);
      shape_.lane(x, lane) =
          plane_.pointAt(std::lerp(extent_.left, extent_.right, (column + 0.5) / grid_.columns),
                         std::lerp(extent_.bottom, extent_.top, (row + 0.5) / grid_.rows));
    }
    objective_.function->evaluate(x, gradient, &value);
    value -= baseline;
    for (int lane = 0; penalty_ && lane < std::min(shape_.width, total - done); ++lane)
      addPenalty(shape_.lane(x, lane), value[lane]);
    grid_.gaps.insert(grid_.gaps.end(), value.data(), value.data() + std::min(shape_.width, total - done));
    work -= shape_.size() * weight_;
  }
  return done >= total;
}

void LandscapeTask::addPenalty(const Point& x, double& value) {
  if (!isSet_) {
    value += penalty_->value(x);
    return;
  }
  const Point corner = plane_.pointAt((extent_.right - extent_.left) / grid_.columns,
                                      (extent_.top - extent_.bottom) / grid_.rows);
  grid_.outside.push_back(lengthOf(x - penalty_->prox(x, 0)) / lengthOf(corner - plane_.pointAt(0, 0)));
}

CloudTask::CloudTask(const Experiment& experiment, int method, int across, int up)
    : plane_(experiment, across, up),
      checkpoints_(
          checkpointsFor(experiment, {.path = PathKind::kLandscape, .to = experiment.steps()}, method)),
      cloud_{std::min({experiment.replicates(), kMostInCloud, widestBlock(experiment, method)}), {}, {}},
      batch_(experiment, method, lanesFor(cloud_.count)) {}

bool CloudTask::advance(double work) {
  while (cloud_.steps.size() < checkpoints_.size()) {
    const int checkpoint = checkpoints_[cloud_.steps.size()];
    for (; batch_.stepsTaken() < checkpoint && !batch_.finished(); work -= batch_.shape().size()) {
      if (work <= 0) return false;
      batch_.step();
    }
    cloud_.steps.push_back(checkpoint);
    for (int lane = 0; lane < cloud_.count; ++lane) {
      const Status status = batch_.outcome(lane).status;
      const PlanePoint point = status == Status::kDiverged || status == Status::kFailed
                                   ? PlanePoint{kNaN, kNaN}
                                   : plane_.project(batch_.position(lane), batch_.gap(lane));
      cloud_.points.insert(cloud_.points.end(), point.begin(), point.end());
    }
  }
  return true;
}

}  // namespace hdlab
