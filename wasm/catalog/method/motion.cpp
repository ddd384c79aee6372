#include "catalog/method/rule_motion.hpp"

namespace hdlab {
namespace {

// A method with inner iterations, which is written in C++ and takes one step at a time.
class IteratingMotion final : public Motion {
 public:
  IteratingMotion(const MethodSource& source, Function& objective, const Block& start, int coordinate)
      : shape_(source.settings.shape()),
        iterate_(shape_, objective, start),
        method_(source.settings.entryIn(methods()).make(source)),
        coordinate_(coordinate),
        windowOffset_(shape_.lanes()),
        windowSpan_(windowOffset_) {
    state.push_back({&iterate_.move(), shape_.dimension, true});
    for (Block* block : method_->state()) state.push_back({block, shape_.dimension, true});
    live = &iterate_.live();
    windowOffset = &windowOffset_;
    windowSpan = &windowSpan_;
  }

  int prepare(int /*steps*/) override { return shape_.width; }
  formula::Progress advance(int /*steps*/, int /*firstLane*/) override {
    method_->step(iterate_);
    return {0, true};
  }

  const Lanes& value() override { return iterate_.value(); }
  void moved() override { iterate_.move(); }
  void retire(int lane) override { iterate_.retire(lane); }

  bool hasFailure() const override { return !iterate_.failures.empty(); }
  std::string takeFailure(int lane) override {
    auto failure = iterate_.failures.extract(lane);
    return failure ? std::move(failure.mapped()) : "";
  }

  double gradientCount(int lane, int /*steps*/) const override { return iterate_.gradientCount(lane); }
  void storedEnergy(Lanes& energy) override { method_->storedEnergy(energy); }
  const Block* momentum() const override { return method_->momentum(); }
  Function* kineticEnergy() override { return method_->kineticEnergy(); }

  StepAccount explainNextStep() override {
    const Worksheet before = worksheet();
    method_->step(iterate_);
    return {worksheet().filledIn(before), {}};
  }

 private:
  Worksheet worksheet() {
    Worksheet sheet(coordinate_);
    sheet.vector("x", iterate_.x());
    sheet.vector("g", iterate_.lastGradient());
    sheet.number("eps", method_->stepSize());
    method_->explain(sheet);
    return sheet;
  }

  Shape shape_;
  Iterate iterate_;
  std::unique_ptr<Method> method_;
  int coordinate_;
  Lanes windowOffset_, windowSpan_;
};

}  // namespace

std::unique_ptr<Motion> makeMotion(const MethodSource& source, Objective& objective, const Block& start,
                                   const Probes& probes) {
  if (source.settings.entryIn(methods()).make == nullptr)
    return std::make_unique<RuleMotion>(source, objective, start, probes);
  return std::make_unique<IteratingMotion>(source, *objective.function, start, probes.coordinate);
}

}  // namespace hdlab
