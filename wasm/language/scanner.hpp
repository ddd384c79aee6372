#pragma once

#include <span>
#include <string>
#include <string_view>

#include "language/spelling.hpp"

namespace hdlab::formula {

// What to say where one of these signs, which mean something in other notations, stands out of place.
struct Hint {
  std::u16string_view signs;
  const char* text;
};

std::span<const Hint> formulaHints();

// A formula's characters in their plain spelling. The text must outlive it. Throws an Error.
class Scanner {
 public:
  explicit Scanner(std::string_view utf8) : Scanner(utf8, 0, "formula", formulaHints()) {}
  // For a `part` of a longer text, which begins at `firstPosition` of that.
  Scanner(std::string_view utf8, int firstPosition, const char* part, std::span<const Hint> hints)
      : typed_(utf8),
        plain_(plainSpelling(utf8)),
        firstPosition_(firstPosition),
        part_(part),
        hints_(hints) {}

  // The next character after any spaces, or 0 at the end.
  char16_t peek();
  // The character so far from the present one, spaces included.
  char16_t raw(int offset = 0) const;
  // Where the next character was typed, as an Error gives it.
  int position();

  // The place of the next character, to come back to.
  int mark();
  void moveTo(int mark) { at_ = mark; }
  // The text between two marks, as it was typed.
  std::string_view typed(int from, int to) const;

  bool take(char16_t character);
  bool take(std::string_view word);
  void expect(std::string_view word, const std::string& purpose);

  // These give "" where there is none.
  std::string takeLetter();
  std::string takeWord();  // of Latin letters
  std::string takeDigits();
  std::string takeNumber();

  // Says what was expected, and what stands here instead.
  [[noreturn]] void fail(const std::string& expected);

 private:
  std::string_view typed_;
  Spelling plain_;
  int firstPosition_;
  const char* part_;
  std::span<const Hint> hints_;
  int at_ = 0;
};

}  // namespace hdlab::formula
