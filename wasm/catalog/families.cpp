#include "catalog/families.hpp"

#include "catalog/kinetic/kinetic.hpp"
#include "catalog/method/method.hpp"
#include "catalog/noise/noise.hpp"
#include "catalog/objective/objective.hpp"
#include "catalog/penalty/penalty.hpp"
#include "catalog/schedule/schedule.hpp"
#include "catalog/start/start.hpp"

namespace hdlab {
namespace {

template <class Entry>
std::vector<const Kind*> kindsIn(std::span<const Entry> entries) {
  std::vector<const Kind*> kinds;
  kinds.reserve(entries.size());
  for (const Entry& entry : entries) kinds.push_back(&entry.kind);
  return kinds;
}

}  // namespace

std::vector<const Kind*> kindsOf(std::string_view family) {
  if (family == "objective") return kindsIn(objectives());
  if (family == "kinetic") return kindsIn(kinetics());
  if (family == "method") return kindsIn(methods());
  if (family == "noise") return kindsIn(noises());
  if (family == "penalty") return kindsIn(penalties());
  if (family == "schedule") return kindsIn(schedules());
  return kindsIn(starts());
}

}  // namespace hdlab
