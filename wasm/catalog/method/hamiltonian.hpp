#pragma once

#include "catalog/kinetic/kinetic.hpp"
#include "catalog/method/method.hpp"

namespace hdlab::method {

inline constexpr Parameter kDamping{.name = "damping",
                                    .label = "Damping",
                                    .symbol = "γ",
                                    .help = "The friction that drains energy.",
                                    .range = from(0),
                                    .initial = 0.9,
                                    .slider = {0.01, 20, true}};

// Absent, it is `matched` where the objective has a matched energy, else `relativistic`.
inline constexpr Parameter kKinetic{.name = "kinetic",
                                    .label = "Kinetic energy",
                                    .symbol = "k",
                                    .help = "Its gradient turns momentum into velocity.",
                                    .type = Type::kKind,
                                    .family = "kinetic",
                                    .optional = true};

// The state of a method that follows ẋ = ∇k(p), ṗ = -∇f(x) - γp.
class Hamiltonian : public Method {
 public:
  std::vector<Block*> state() override { return {&p}; }

  void storedEnergy(Lanes& energy) override { kinetic_->evaluate(p, velocity_, &energy); }

  const Block* momentum() const override { return &p; }
  Function* kineticEnergy() override { return kinetic_.get(); }
  std::unique_ptr<Noise>* kineticNoise() override { return &noise_; }

 protected:
  explicit Hamiltonian(const MethodSource& source)
      : Method(source),
        gamma(source.settings.lanes("damping")),
        p(source.startMomentum),
        kinetic_(kineticOf(source.settings, source.objective)),
        velocity_(shape.block()) {
    if (source.settings.entryIn(methods()).noisy == NoisyGradients::kObjectiveAndKinetic)
      noise_ = makeNoise(source.noise, source.runs, Purpose::kKineticGradient);
  }

  // ∇k(p), with the run's noise.
  const Block& velocity() {
    kinetic_->evaluate(p, velocity_, nullptr);
    if (noise_) noise_->perturb(velocity_);
    return velocity_;
  }

  // x⁺ = x + ε∇k(p)
  HDLAB_INLINE void drift(Iterate& iterate) {
    const Block& v = velocity();
    forEach(
        shape, [](Pack& x, Pack v, Pack eps) { x += eps * v; }, updated(iterate.move()), v,
        shape.spread(epsilon));
  }

  // Names <p>, <gamma>, and <v> for the last velocity.
  void nameValues(Worksheet& sheet) const {
    sheet.vector("p", p);
    sheet.vector("v", velocity_);
    sheet.number("gamma", gamma);
  }

  Lanes gamma;
  Block p;

 private:
  std::unique_ptr<Function> kinetic_;
  std::unique_ptr<Noise> noise_;
  Block velocity_;
};

}  // namespace hdlab::method
