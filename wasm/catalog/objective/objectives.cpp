#include "catalog/objective/gallery.hpp"
#include "catalog/objective/network.hpp"
#include "catalog/objective/power_tails.hpp"
#include "catalog/objective/problem.hpp"
#include "catalog/objective/quadratic.hpp"
#include "catalog/objective/regression.hpp"
#include "catalog/objective/rosenbrock.hpp"
#include "catalog/objective/separable_power.hpp"
#include "catalog/objective/skewed_power.hpp"

namespace hdlab {

std::span<const ObjectiveEntry> objectives() {
  using namespace objective;
  static constexpr std::array kAll{
      kSkewedPower, kPowerTails, kSeparablePower, kQuadratic,      kRosenbrock, kFormula,    kProblem,
      kRegression,  kNetwork,    kBeale,          kBooth,          kMatyas,     kHimmelblau, kThreeHumpCamel,
      kSaddle,      kRastrigin,  kAckley,         kStyblinskiTang, kPowell,     kZakharov,   kLogSumExp};
  return kAll;
}

}  // namespace hdlab
