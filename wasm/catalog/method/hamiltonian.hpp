#pragma once

#include "catalog/kinetic/kinetic.hpp"
#include "catalog/method/method.hpp"

namespace hdlab::method {

// The state of a method that follows ẋ = ∇k(p), ṗ = -∇f(x) - γp.
class Hamiltonian : public Method {
 public:
  std::vector<Block*> state() override { return {&p}; }

  void storedEnergy(Lanes& energy) override { kinetic_->evaluate(p, velocity_, &energy); }

  const Block* momentum() const override { return &p; }
  Function* kineticEnergy() override { return kinetic_.get(); }

 protected:
  explicit Hamiltonian(const MethodSource& source)
      : Method(source),
        gamma(source.settings.lanes("damping")),
        p(source.startMomentum),
        kinetic_(kineticOf(source.settings, source.objective)),
        velocity_(shape.block()) {}

  // Names <p> and <gamma>.
  void nameValues(Worksheet& sheet) const {
    sheet.vector("p", p);
    sheet.number("gamma", gamma);
  }

  Lanes gamma;
  Block p;

 private:
  std::unique_ptr<Function> kinetic_;
  Block velocity_;
};

}  // namespace hdlab::method
