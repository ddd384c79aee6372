#pragma once

#include <span>

#include "math/random.hpp"
#include "schema/settings.hpp"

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
  bool random = false;  // it depends on the seed and the replicate
};

std::span<const StartEntry> starts();

inline Block makeStart(const StartSource& source) { return source.settings.entryIn(starts()).make(source); }

// Where replicate 0 begins, for a document's settings of one lane.
inline Point firstStart(const Settings& document, const Point& fallback, Purpose purpose = Purpose::kStart) {
  const RunIdentity run{static_cast<std::uint32_t>(document.shared("seed")), 0};
  return makeStart(
      {document.child(purpose == Purpose::kStart ? "start" : "startMomentum"), fallback, {&run, 1}, purpose});
}

}  // namespace hdlab
