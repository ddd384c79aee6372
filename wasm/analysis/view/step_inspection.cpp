#include "analysis/view/step_inspection.hpp"

#include <numeric>

#include "run/plan.hpp"
#include "schema/refusal.hpp"

namespace hdlab {
namespace {

constexpr int kListedCoordinates = 8;

int checkedIndex(const char* name, int index, int count) {
  if (index >= 0 && index < count) return index;
  throw Refusal(name, "must be from 0 up to " + std::to_string(count - 1) + ".");
}

}  // namespace

StepInspection::StepInspection(Experiment experiment, int method, int step, int coordinate, int across,
                               int up)
    : experiment_(std::move(experiment)),
      method_(checkedIndex("method", method, experiment_.methodCount())),
      step_(step),
      coordinate_(checkedIndex("coordinate", coordinate, experiment_.dimension())),
      workPerStep_(workPerCoordinateStep(experiment_, method_) * experiment_.dimension()),
      plane_(experiment_, across, up),
      batch_(std::make_unique<Batch>(experiment_, method_, std::array{0}, std::span<const Variation>(),
                                     Probes{.coordinate = coordinate_})) {}

bool StepInspection::advance(double work) {
  while (!result_ && work > 0) {
    work -= workPerStep_;
    if (batch_->stepsTaken() < step_ && !batch_->finished()) {
      batch_->step();
    } else {
      describe();
    }
  }
  return result_.has_value();
}

[[gnu::cold]] void StepInspection::describe() {
  Motion& method = batch_->motion();
  const Shape shape = batch_->shape();
  const bool ended = batch_->finished();
  const Point x = batch_->position(0);
  const double gap = batch_->gap(0);

  Inspection out{.step = batch_->stepsTaken(), .ended = ended};
  std::vector<int>& listed = out.coordinates;
  listed.resize(std::min(shape.dimension, kListedCoordinates));
  std::iota(listed.begin(), listed.end(), 0);
  listed.back() = std::max(listed.back(), coordinate_);
  // The projection is linear, so a direction is projected alone. Adding it to x would round it away.
  const auto show = [&](auto member, const Point& vector, double height) {
    std::vector<double>& values = (out.values.*member).emplace();
    for (const int i : listed) values.push_back(vector[i]);
    const PlanePoint projected = plane_.project(vector, height);
    (out.plane.*member).emplace(projected.begin(), projected.end());
  };

  Block gradient = shape.block();
  Lanes value = shape.lanes();
  batch_->objective().function->evaluate(x, gradient, &value);
  out.f = value[0];
  show(&Inspection::Vectors::x, x, gap);
  show(&Inspection::Vectors::gradient, gradient, 0);
  if (const Block* p = method.momentum()) {
    const Point momentum = p->head(shape.dimension);
    method.kineticEnergy()->evaluate(momentum, gradient, &value);
    show(&Inspection::Vectors::p, momentum, 0);
    show(&Inspection::Vectors::velocity, gradient, 0);
  }

  if (!ended) {
    StepAccount account = method.explainNextStep();
    out.rule = std::move(account.lines);
    out.draws = std::move(account.draws);
  }
  result_ = std::move(out);
}

}  // namespace hdlab
