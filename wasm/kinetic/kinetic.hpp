#pragma once

#include <memory>
#include <span>

#include "experiment/settings.hpp"
#include "math/function.hpp"

namespace hdlab {

struct KineticEntry {
  Kind kind;
  std::unique_ptr<Function> (*make)(const Settings& own, const Settings& objective) = nullptr;
};

std::span<const KineticEntry> kinetics();

}  // namespace hdlab
