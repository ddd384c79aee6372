#pragma once

#include <span>

#include "experiment/settings.hpp"
#include "math/random.hpp"

namespace hdlab {

struct StartSource {
  const Settings& settings;
  const Point& fallback;  // what `default` means
  std::span<const RunIdentity> runs;
  Purpose purpose;
};

struct StartEntry {
  Kind kind;
  Block (*make)(const StartSource&) = nullptr;
};

std::span<const StartEntry> starts();

inline Block makeStart(const StartSource& source) { return source.settings.entryIn(starts()).make(source); }

}  // namespace hdlab
