#include "catalog/method/adagrad.hpp"
#include "catalog/method/adam.hpp"
#include "catalog/method/first_explicit.hpp"
#include "catalog/method/fista.hpp"
#include "catalog/method/flow.hpp"
#include "catalog/method/frank_wolfe.hpp"
#include "catalog/method/gradient_descent.hpp"
#include "catalog/method/heavy_ball.hpp"
#include "catalog/method/implicit.hpp"
#include "catalog/method/lbfgs.hpp"
#include "catalog/method/line_search.hpp"
#include "catalog/method/lion.hpp"
#include "catalog/method/newton.hpp"
#include "catalog/method/relativistic_descent.hpp"
#include "catalog/method/rmsprop.hpp"
#include "catalog/method/rule.hpp"
#include "catalog/method/second_explicit.hpp"

namespace hdlab {

std::span<const MethodEntry> methods() {
  using namespace method;
  static constexpr std::array kAll = {
      kFirstExplicit, kSecondExplicit, kImplicit, kFlow,       kMomentum, kGradientDescent,     kHeavyBall,
      kNesterov,      kAdagrad,        kRmsprop,  kAdam,       kLion,     kRelativisticDescent, kLineSearch,
      kNewton,        kLbfgs,          kFista,    kFrankWolfe, kRule};
  return kAll;
}

}  // namespace hdlab
