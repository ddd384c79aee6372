#include "view/step_inspection.hpp"

#include <nlohmann/json.hpp>
#include <numeric>

#include "experiment/refusal.hpp"
#include "run/plan.hpp"
#include "view/plane.hpp"

namespace hdlab {
namespace {

constexpr int kListedCoordinates = 8;

int checkedIndex(const char* name, int index, int count) {
  if (index >= 0 && index < count) return index;
  throw Refusal(name, "must be from 0 up to " + std::to_string(count - 1) + ".");
}

}  // namespace

StepInspection::StepInspection(Experiment experiment, int method, int step, int coordinate)
    : experiment_(std::move(experiment)),
      method_(checkedIndex("method", method, experiment_.methodCount())),
      step_(step),
      coordinate_(checkedIndex("coordinate", coordinate, experiment_.dimension())),
      workPerStep_(workPerCoordinateStep(experiment_, method_) * experiment_.dimension()) {
  restart();
}

void StepInspection::restart() { batch_ = std::make_unique<Batch>(experiment_, method_, std::array{0}); }

bool StepInspection::advance(double work) {
  while (result_.empty() && work > 0) {
    work -= workPerStep_;
    if (batch_->finished() && !ending_) {
      // The loop wipes the state of a run that ends. So run it again, and take its last step outside the
      // loop.
      ending_ = batch_->outcome(0);
      step_ = ending_->steps - 1;
      restart();
    } else if (batch_->stepsTaken() < step_) {
      batch_->step();
    } else {
      if (ending_ && !batch_->finished()) batch_->method().step(batch_->iterate());
      describe();
    }
  }
  return !result_.empty();
}

Worksheet StepInspection::worksheet() {
  Worksheet sheet(coordinate_);
  sheet.vector("x", batch_->iterate().x());
  sheet.vector("g", batch_->iterate().lastGradient());
  sheet.number("eps", batch_->method().stepSize());
  batch_->method().explain(sheet);
  return sheet;
}

[[gnu::cold]] void StepInspection::describe() {
  Method& method = batch_->method();
  const Shape shape = batch_->shape();
  const Plane plane(experiment_);
  const Point x = ending_ ? ending_->x : batch_->position(0);
  const double gap = ending_ ? ending_->gap : batch_->gap(0);

  Json out;
  out["step"] = ending_ ? ending_->steps : batch_->stepsTaken();
  out["ended"] = ending_.has_value();
  std::vector<int> listed(std::min(shape.dimension, kListedCoordinates));
  std::iota(listed.begin(), listed.end(), 0);
  listed.back() = std::max(listed.back(), coordinate_);
  for (const int i : listed) out["coordinates"].push_back(i);
  // The projection is linear, so a direction is projected alone. Adding it to x would round it away.
  const auto show = [&](const char* name, const Point* vector, double height) {
    out["values"][name] = out["plane"][name] = Json();
    if (vector == nullptr) return;
    for (const int i : listed) out["values"][name].push_back((*vector)[i]);
    for (const double component : plane.project(*vector, height)) out["plane"][name].push_back(component);
  };

  Block gradient = shape.block();
  Lanes value = shape.lanes();
  batch_->objective().function->evaluate(x, gradient, &value);
  out["f"] = value[0];
  out["gap"] = gap;
  show("x", &x, gap);
  show("gradient", &gradient, 0);

  const Block* p = batch_->finished() ? nullptr : method.momentum();
  if (p != nullptr) method.kineticEnergy()->evaluate(*p, gradient, &value);
  out["kinetic"] = p != nullptr ? value[0] : kNaN;
  show("p", p, 0);
  show("velocity", p != nullptr ? &gradient : nullptr, 0);

  out["rule"] = Json::array();
  if (!ending_) {
    const Worksheet before = worksheet();
    method.step(batch_->iterate());
    for (const std::string& line : worksheet().filledIn(before)) out["rule"].push_back(line);
  }
  out["stepSize"] = ending_ ? kNaN : method.stepSize()[0];
  result_ = out.dump();
}

}  // namespace hdlab
