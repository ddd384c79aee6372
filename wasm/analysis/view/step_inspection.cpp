#include "analysis/view/step_inspection.hpp"

#include <numeric>
#include <optional>

#include "run/plan.hpp"
#include "schema/refusal.hpp"

namespace hdlab {
namespace {

constexpr int kListedCoordinates = 8;

int checkedIndex(const char* name, int index, int count) {
  if (index >= 0 && index < count) return index;
  throw Refusal(name, "must be from 0 up to " + std::to_string(count - 1) + ".");
}

// Takes a noise's place for as long as it lives, and keeps what passes through it.
class Tap {
 public:
  Tap(std::unique_ptr<Noise>& place, const Iterate& iterate) : place_(place), noise_(std::move(place)) {
    place_ = std::make_unique<Relay>(*this, iterate);
  }
  Tap(const Tap&) = delete;
  Tap& operator=(const Tap&) = delete;
  ~Tap() { place_ = std::move(noise_); }

  Block x, before, after;

 private:
  struct Relay final : Noise {
    Relay(Tap& owner, const Iterate& of) : tap(owner), iterate(of) {}
    void perturb(Block& gradient) override {
      tap.x = iterate.x();
      tap.before = gradient;
      if (tap.noise_) tap.noise_->perturb(gradient);
      tap.after = gradient;
    }
    Tap& tap;
    const Iterate& iterate;
  };

  std::unique_ptr<Noise>& place_;
  std::unique_ptr<Noise> noise_;
};

}  // namespace

StepInspection::StepInspection(Experiment experiment, int method, int step, int coordinate, int across,
                               int up)
    : experiment_(std::move(experiment)),
      method_(checkedIndex("method", method, experiment_.methodCount())),
      step_(step),
      coordinate_(checkedIndex("coordinate", coordinate, experiment_.dimension())),
      workPerStep_(workPerCoordinateStep(experiment_, method_) * experiment_.dimension()),
      plane_(experiment_, across, up),
      batch_(std::make_unique<Batch>(experiment_, method_, std::array{0})) {}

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

Worksheet StepInspection::worksheet() {
  Worksheet sheet(coordinate_);
  sheet.vector("x", batch_->iterate().x());
  sheet.vector("g", batch_->iterate().lastGradient());
  sheet.number("eps", batch_->method().stepSize());
  batch_->method().explain(sheet);
  return sheet;
}

void StepInspection::describeNextStep(Inspection& out) {
  Method& method = batch_->method();
  Iterate& iterate = batch_->iterate();
  std::optional<Tap> ofF, ofK;
  if (iterate.isNoisy()) ofF.emplace(iterate.noise(), iterate);
  if (auto* noise = method.kineticNoise(); noise != nullptr && *noise) ofK.emplace(*noise, iterate);

  const Worksheet before = worksheet();
  method.step(iterate);
  out.rule = worksheet().filledIn(before);

  const auto show = [&](Inspection::Draw::Of of, const Tap& tap) {
    const double exact = tap.before[coordinate_];
    const double used = tap.after[coordinate_];
    out.draws.push_back({of, exact, used - exact, used});
  };
  if (ofF) {
    // A minibatch's gradient is already inexact when it comes to the noise.
    batch_->objective().function->evaluate(ofF->x, ofF->before, nullptr);
    show(Inspection::Draw::kGradient, *ofF);
  }
  if (ofK) show(Inspection::Draw::kVelocity, *ofK);
}

[[gnu::cold]] void StepInspection::describe() {
  Method& method = batch_->method();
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
    method.kineticEnergy()->evaluate(*p, gradient, &value);
    show(&Inspection::Vectors::p, *p, 0);
    show(&Inspection::Vectors::velocity, gradient, 0);
  }

  if (!ended) describeNextStep(out);
  out.stepSize = ended ? kNaN : method.stepSize()[0];
  result_ = std::move(out);
}

}  // namespace hdlab
