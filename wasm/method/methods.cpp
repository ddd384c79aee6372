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
namespace {

// The page's own module describes every method, but has the code of the paper's four alone.
template <std::size_t count>
constexpr std::array<MethodEntry, count> linked(std::array<MethodEntry, count> entries) {
#ifdef HDLAB_PAGE_MODULE
  for (MethodEntry& entry : entries) {
    const std::string_view name = entry.kind.name;
    if (!name.ends_with("-explicit") && name != "momentum" && name != "gradient-descent")
      entry.make = nullptr;
  }
#endif
  return entries;
}

}  // namespace

std::span<const MethodEntry> methods() {
  using namespace method;
  static constexpr std::array kAll = linked(std::array{
      kFirstExplicit, kSecondExplicit, kImplicit, kFlow, kMomentum, kGradientDescent, kHeavyBall, kNesterov,
      kAdagrad, kRmsprop, kAdam, kLion, kRelativisticDescent, kLineSearch, kNewton, kLbfgs});
  return kAll;
}

}  // namespace hdlab
