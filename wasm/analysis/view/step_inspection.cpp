#include "analysis/view/step_inspection.hpp"

#include <nlohmann/json.hpp>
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
  while (result_.empty() && work > 0) {
    work -= workPerStep_;
    if (batch_->stepsTaken() < step_ && !batch_->finished()) {
      batch_->step();
    } else {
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

void StepInspection::describeNextStep(Json& out) {
  Method& method = batch_->method();
  Iterate& iterate = batch_->iterate();
  std::optional<Tap> ofF, ofK;
  if (iterate.isNoisy()) ofF.emplace(iterate.noise(), iterate);
  if (auto* noise = method.kineticNoise(); noise != nullptr && *noise) ofK.emplace(*noise, iterate);

  const Worksheet before = worksheet();
  method.step(iterate);
  for (const std::string& line : worksheet().filledIn(before)) out["rule"].push_back(line);

  const auto show = [&](const char* of, const Tap& tap) {
    const double exact = tap.before[coordinate_];
    const double used = tap.after[coordinate_];
    out["draws"].push_back({{"of", of}, {"exact", exact}, {"noise", used - exact}, {"used", used}});
  };
  if (ofF) {
    // A minibatch's gradient is already inexact when it comes to the noise.
    batch_->objective().function->evaluate(ofF->x, ofF->before, nullptr);
    show("gradient", *ofF);
  }
  if (ofK) show("velocity", *ofK);
}

[[gnu::cold]] void StepInspection::describe() {
  Method& method = batch_->method();
  const Shape shape = batch_->shape();
  const bool ended = batch_->finished();
  const Point x = batch_->position(0);
  const double gap = batch_->gap(0);

  Json out;
  out["step"] = batch_->stepsTaken();
  out["ended"] = ended;
  std::vector<int> listed(std::min(shape.dimension, kListedCoordinates));
  std::iota(listed.begin(), listed.end(), 0);
  listed.back() = std::max(listed.back(), coordinate_);
  for (const int i : listed) out["coordinates"].push_back(i);
  // The projection is linear, so a direction is projected alone. Adding it to x would round it away.
  const auto show = [&](const char* name, const Point* vector, double height) {
    out["values"][name] = out["plane"][name] = Json();
    if (vector == nullptr) return;
    for (const int i : listed) out["values"][name].push_back((*vector)[i]);
    for (const double component : plane_.project(*vector, height)) out["plane"][name].push_back(component);
  };

  Block gradient = shape.block();
  Lanes value = shape.lanes();
  batch_->objective().function->evaluate(x, gradient, &value);
  out["f"] = value[0];
  out["gap"] = gap;
  show("x", &x, gap);
  show("gradient", &gradient, 0);

  const Block* p = method.momentum();
  if (p != nullptr) method.kineticEnergy()->evaluate(*p, gradient, &value);
  out["kinetic"] = p != nullptr ? value[0] : kNaN;
  show("p", p, 0);
  show("velocity", p != nullptr ? &gradient : nullptr, 0);

  out["rule"] = out["draws"] = Json::array();
  if (!ended) describeNextStep(out);
  out["stepSize"] = ended ? kNaN : method.stepSize()[0];
  result_ = out.dump();
}

}  // namespace hdlab
