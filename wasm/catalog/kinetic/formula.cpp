#include "catalog/kinetic/formula.hpp"

#include <cmath>

#include "math/elementary.hpp"

namespace hdlab {
namespace {

std::unique_ptr<formula::TapedFunction> energyTape(const Settings& own) {
  return std::make_unique<formula::TapedFunction>(kinetic::typedProgram(own), own);
}

// k(p) - k(0), or k(p) where k(0) is not finite.
class TypedEnergy final : public Function {
 public:
  explicit TypedEnergy(const Settings& own)
      : shape_(own.shape()),
        tape_(energyTape(own)),
        atRest_(formula::valueAtOrigin(*tape_, shape_)),
        faults_(own.faults()) {
    for (double& value : atRest_) value = std::isfinite(value) ? value : 0;
  }

  void evaluate(const Block& at, Block& gradient, Lanes* value) override {
    tape_->evaluate(at, gradient, value);
    if (value != nullptr) *value -= atRest_;
    if (faults_ != nullptr && anyNewlyNotFinite(at.data(), gradient.data())) noteFaults(at, gradient);
  }

  std::string domainFault(const Block& at, int lane) override {
    Block gradient = shape_.block();
    tape_->evaluate(at, gradient, nullptr);
    if (shape_.lane(gradient, lane).allFinite()) return "";
    const std::string fault = tape_->whyNotFinite(at, lane);
    return formula::isOverflow(fault) ? "" : fault;
  }

 private:
  // A run that has ended holds NaN in p too.
  bool anyNewlyNotFinite(const double* at, const double* gradient) const {
    const auto newly = [](Pack p, Pack slope) {
      return bitCast<PackBits>(zeroIfFinite(p) == Pack{}) & bitsOf(zeroIfFinite(slope));
    };
    const int last = shape_.size() - 1;
    PackBits found = newly(splat<Pack>(at[last]), splat<Pack>(gradient[last]));
    for (int next = 0; next < last; next += 2)
      found |= newly(load<Pack>(at + next), load<Pack>(gradient + next));
    return anyOf(found);
  }

  // Now, since the step may overwrite p before the loop sees that it has gone wrong.
  void noteFaults(const Block& at, const Block& gradient) {
    for (int lane = 0; lane < shape_.width; ++lane) {
      if (faults_->contains(lane) || !shape_.lane(at, lane).allFinite() ||
          shape_.lane(gradient, lane).allFinite())
        continue;
      std::string fault = tape_->whyNotFinite(at, lane);
      if (!fault.empty()) faults_->emplace(lane, std::move(fault));
    }
  }

  Shape shape_;
  std::unique_ptr<formula::TapedFunction> tape_;
  Lanes atRest_;
  DomainFaults* faults_;
};

}  // namespace

std::shared_ptr<const formula::Program> kinetic::typedProgram(const Settings& own) {
  return formula::programOf(own.text("expression"), formula::Variable::kMomentum, own);
}

std::shared_ptr<const formula::Program> typedKineticOf(const Settings& method) {
  const bool isTyped = method.has("kinetic") && method.child("kinetic").has("expression");
  return isTyped ? kinetic::typedProgram(method.child("kinetic")) : nullptr;
}

std::unique_ptr<Function> kinetic::makeTyped(const Settings& own, const Settings& /*objective*/) {
  return std::make_unique<TypedEnergy>(own);
}

double restEnergy(const Settings& own) {
  return own.has("expression") ? formula::valueAtOrigin(*energyTape(own), own.shape())[0] : 0;
}

}  // namespace hdlab
