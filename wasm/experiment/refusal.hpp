#pragma once

#include <stdexcept>
#include <string>

namespace hdlab {

// Input that cannot be run. The message names the field and says what is allowed.
class Refusal : public std::runtime_error {
 public:
  Refusal(const std::string& path, const std::string& problem) : std::runtime_error(path + ": " + problem) {}
};

}  // namespace hdlab
