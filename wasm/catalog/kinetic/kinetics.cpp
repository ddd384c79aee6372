#include "catalog/kinetic/formula.hpp"
#include "catalog/kinetic/matched.hpp"
#include "catalog/kinetic/norms.hpp"
#include "catalog/kinetic/radial.hpp"
#include "catalog/kinetic/separable.hpp"

namespace hdlab {

std::span<const KineticEntry> kinetics() {
  using namespace kinetic;
  static constexpr std::array kAll{kMatched,      kQuadratic, kSeparablePower, kPowerTails,
                                   kRelativistic, kAbsolute,  kNuclear,        kFormula};
  return kAll;
}

std::shared_ptr<const formula::Program> kineticProgramOf(const Settings& method, const Settings& objective) {
  if (!method.has("kinetic")) return kinetic::kQuadratic.program(method, objective);
  const Settings own = method.child("kinetic");
  const auto program = own.entryIn(kinetics()).program;
  return program != nullptr ? program(own, objective) : nullptr;
}

std::unique_ptr<Function> kineticOf(const Settings& method, const Settings& objective) {
  if (const auto program = kineticProgramOf(method, objective))
    return std::make_unique<formula::TapedFunction>(program, method);
  const Settings own = method.child("kinetic");
  return own.entryIn(kinetics()).make(own, objective);
}

std::optional<PowerLaw> kineticLawOf(const Settings& method, const Settings& objective) {
  if (!method.has("kinetic")) return kinetic::kQuadratic.law(method, objective);
  const Settings own = method.child("kinetic");
  const auto law = own.entryIn(kinetics()).law;
  return law != nullptr ? std::optional(law(own, objective)) : std::nullopt;
}

}  // namespace hdlab
