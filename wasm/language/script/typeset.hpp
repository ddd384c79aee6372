// A rule or a problem as a paper would print it, or with one step's numbers in it.
#pragma once

#include <functional>
#include <optional>

#include "language/script/script.hpp"

namespace hdlab::script {

// "beta1" as β₁, and so on.
std::string texOfName(const std::string& name);

// Six digits. Unless it stands `alone`, a number with a sign or a power of ten is in brackets.
std::string texOfNumber(double value, bool alone);

// The number to write in place of a name, a call or an entry, if there is one.
using Numbers = std::function<std::optional<double>(const Syntax&)>;

std::string texOf(const Syntax& expression, const Numbers& numbers = {});

struct TypesetLine {
  std::string tex;
  int depth;     // of blocks
  int position;  // in the text
  bool isState;
};

std::vector<TypesetLine> typeset(const Script& script);

}  // namespace hdlab::script
