#include "theory/closed_form.hpp"

namespace hdlab::theory {

std::optional<PowerLaw> powerLawOf(const Settings& function) {
  const std::string_view kind = function.text("kind");
  if (kind == "quadratic") return kQuadraticLaw;
  if (kind == "relativistic") return PowerLaw{2, 1, 2};
  if (kind == "power-tails")
    return PowerLaw{function.shared("near"), function.shared("far"), function.shared("norm")};
  if (kind != "separable-power" && kind != "skewed-power") return {};
  const double power = function.shared("power");
  return PowerLaw{power, power, power};
}

PowerLaw conjugateOf(const PowerLaw& law) {
  const auto conjugate = [](double m) { return m / (m - 1); };
  return {conjugate(law.near), conjugate(law.far), conjugate(law.coordinatePower)};
}

}  // namespace hdlab::theory
