#include "objective/gallery.hpp"
#include "objective/power_tails.hpp"
#include "objective/quadratic.hpp"
#include "objective/regression.hpp"
#include "objective/rosenbrock.hpp"
#include "objective/separable_power.hpp"
#include "objective/skewed_power.hpp"

namespace hdlab {

std::span<const ObjectiveEntry> objectives() {
  using namespace objective;
  static constexpr std::array kAll{kSkewedPower,    kPowerTails,     kSeparablePower, kQuadratic, kRosenbrock,
                                   kFormula,        kRegression,     kBeale,          kBooth,     kMatyas,
                                   kHimmelblau,     kThreeHumpCamel, kSaddle,         kRastrigin, kAckley,
                                   kStyblinskiTang, kPowell,         kZakharov,       kLogSumExp};
  return kAll;
}

}  // namespace hdlab
