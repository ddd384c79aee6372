// Runs of letters: a function's name, a constant, a Greek letter spelled out, or single letters that
// multiply.
#pragma once

#include "language/functions.hpp"
#include "language/scanner.hpp"

namespace hdlab::formula {

struct Word {
  enum Kind : std::uint8_t { kLetters, kFunction, kPi, kEuler, kInfinite, kGreek };
  Kind kind;
  std::string text = {};  // a function's name in lower case, or the Greek letter
  const Builtin* function = nullptr;
  bool isCommand = false;  // it has LaTeX's backslash
  int end = 0;             // the mark after single letters
};

bool isLibrary(std::string_view prefix);

// The fewest letters to put in, take out or change, where two swapped letters count for little.
int misspellingCost(std::string_view typed, std::string_view name);

// Takes the next word with any prefix such as np., but leaves single letters where they are. Throws an Error
// for letters that were more likely meant as a name.
Word takeWord(Scanner& in);

}  // namespace hdlab::formula
