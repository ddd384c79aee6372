#include "kinetic/formula.hpp"
#include "kinetic/matched.hpp"
#include "kinetic/radial.hpp"
#include "kinetic/separable.hpp"

namespace hdlab {

std::span<const KineticEntry> kinetics() {
  using namespace kinetic;
  static constexpr std::array kAll{kMatched,    kQuadratic,    kSeparablePower,
                                   kPowerTails, kRelativistic, kFormula};
  return kAll;
}

}  // namespace hdlab
