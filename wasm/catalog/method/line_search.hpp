#pragma once

#include "catalog/method/searching.hpp"

namespace hdlab::method {

// d = -∇f(x), with Armijo backtracking
class LineSearch final : public Searching {
 public:
  explicit LineSearch(const MethodSource& source)
      : Searching(source, Rule::kArmijo, R"(d = -\nabla f(x) = <d>)") {}

 private:
  void chooseDirection(Iterate& /*iterate*/, const Block& gradient) override { direction = -gradient; }
};

inline constexpr std::array kLineSearchParameters{kFirstTrial, kSchedule};

inline constexpr MethodEntry kLineSearch{
    .kind =
        {.name = "line-search",
         .title = "Line search",
         .help = "Gradient descent that halves its step until f falls enough.",
         .tex =
             R"(x^+ = x - t \nabla f(x), \quad t \in \{\varepsilon, \varepsilon / 2, \varepsilon / 4, \dots\})",
         .parameters = kLineSearchParameters,
         .cost = 18},
    .noisy = NoisyGradients::kNone,
    .make = makeMethod<LineSearch>,
    .check = refuseOwnNoise,
    .naturalStepSize = kFirstTrial.initial};

}  // namespace hdlab::method
