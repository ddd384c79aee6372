#pragma once

#include <stdexcept>
#include <string>

namespace hdlab {

// Input that cannot be run. The message names the field and says what is allowed.
class Refusal : public std::runtime_error {
 public:
  Refusal(const std::string& path, const std::string& problem)
      : std::runtime_error(withoutNul(path + ": " + problem)) {}

 private:
  // A message quotes its input, and what() would end at a NUL in that.
  static std::string withoutNul(std::string message) {
    for (char& letter : message) letter = letter == '\0' ? '?' : letter;
    return message;
  }
};

}  // namespace hdlab
