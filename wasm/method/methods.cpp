#include "method/adagrad.hpp"
#include "method/adam.hpp"
#include "method/first_explicit.hpp"
#include "method/flow.hpp"
#include "method/gradient_descent.hpp"
#include "method/heavy_ball.hpp"
#include "method/implicit.hpp"
#include "method/lbfgs.hpp"
#include "method/line_search.hpp"
#include "method/lion.hpp"
#include "method/newton.hpp"
#include "method/relativistic_descent.hpp"
#include "method/rmsprop.hpp"
#include "method/second_explicit.hpp"

namespace hdlab {

std::span<const MethodEntry> methods() {
  using namespace method;
  static constexpr std::array kAll = {
      kFirstExplicit,       kSecondExplicit, kImplicit, kFlow,    kMomentum, kGradientDescent,
      kHeavyBall,           kNesterov,       kAdagrad,  kRmsprop, kAdam,     kLion,
      kRelativisticDescent, kLineSearch,     kNewton,   kLbfgs};
  return kAll;
}

}  // namespace hdlab
