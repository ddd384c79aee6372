// Which of an assignment's values a student gets. Submissions depend on every bit here;
// docs/teach/assignment-format.md specifies it.
#pragma once

#include <cstdint>
#include <string_view>

namespace hdlab {

// An index below `count`: FNV-1a of the key's bytes, then MurmurHash3's finalizer, so that ids which
// differ in one digit get unrelated values.
inline int variantIndex(std::string_view key, int count) {
  std::uint64_t hash = 0xcbf29ce484222325;
  for (const char byte : key) hash = (hash ^ static_cast<unsigned char>(byte)) * 0x100000001b3;
  hash = (hash ^ (hash >> 33)) * 0xff51afd7ed558ccd;
  hash = (hash ^ (hash >> 33)) * 0xc4ceb9fe1a85ec53;
  return static_cast<int>((hash ^ (hash >> 33)) % static_cast<std::uint64_t>(count));
}

}  // namespace hdlab
