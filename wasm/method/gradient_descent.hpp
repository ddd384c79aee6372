#pragma once

#include "method/method.hpp"

namespace hdlab::method {

// x⁺ = x - ε∇f(x)
class GradientDescent final : public Method {
 public:
  explicit GradientDescent(const MethodSource& source)
      : shape_(source.settings.shape()), epsilon_(source.settings.lanes("stepSize")) {}

  void step(Iterate& iterate) override {
    const Block& g = iterate.gradient();
    iterate.move() -= shape_.spread(epsilon_) * g;
  }

 private:
  Shape shape_;
  Lanes epsilon_;
};

inline constexpr MethodEntry kGradientDescent{.kind = {.name = "gradient-descent",
                                                       .title = "Gradient descent",
                                                       .help = "Steps straight downhill, with no memory.",
                                                       .tex = R"(x^+ = x - \varepsilon \nabla f(x))",
                                                       .parameters = {&kStepSize, 1}},
                                              .make = makeMethod<GradientDescent>};

}  // namespace hdlab::method
