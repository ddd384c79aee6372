// The experiment document, as docs/reference/format.md describes it.
#pragma once

#include <span>
#include <string_view>

#include "schema/json.hpp"
#include "schema/kind.hpp"

namespace hdlab {

inline constexpr int kFormatVersion = 1;
// Rises with every change to the bits of a result.
inline constexpr int kEngine = 2;
inline constexpr int kMostMethods = 24;
inline constexpr double kDefaultTolerance = 1e-300;
inline constexpr std::size_t kMostDocumentBytes = 16'000'000;

// The document's own fields, other than `methods`, `sweep` and `view`.
std::span<const Parameter> documentParameters();
// The fields that every method has beside those of its kind.
std::span<const Parameter> commonMethodParameters();

// Parses and checks a document, and writes out its defaults. Throws a Refusal.
Json readDocument(std::string_view text);

}  // namespace hdlab
