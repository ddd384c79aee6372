// The many ways to write one sign, brought to the few characters that the parser reads.
#pragma once

#include <string>
#include <string_view>
#include <vector>

namespace hdlab::formula {

// Raised characters become this mark and a group in braces. It binds tighter than ^, so x²^3 is (x²)³.
inline constexpr char16_t kRaised = 0xe000;
// A bar that is known to open, as \left| is.
inline constexpr char16_t kOpeningBar = 0xe001;
// It follows a letter that is set in bold or under an arrow.
inline constexpr char16_t kVectorMark = 0x20d7;

// Where a character was typed.
struct Origin {
  int unit;  // in UTF-16, as the page counts
  int byte;
};

struct Spelling {
  std::u16string text;
  std::vector<Origin> origins;  // one for each character, and one for the end
};

// A LaTeX command that is no mere spelling of a sign keeps its backslash. Throws an Error.
Spelling plainSpelling(std::string_view utf8);

// The letter that "alpha" or "Omega" names, else 0.
char16_t greekLetter(std::string_view name);

std::string utf8Of(char16_t c);

inline bool isDigit(char16_t c) { return c >= '0' && c <= '9'; }
inline bool isLatin(char16_t c) { return (c >= 'a' && c <= 'z') || (c >= 'A' && c <= 'Z'); }

// Latin or Greek.
inline bool isLetter(char16_t c) {
  return isLatin(c) || (c >= u'α' && c <= u'ω') || (c >= u'Α' && c <= u'Ρ') || (c >= u'Σ' && c <= u'Ω');
}

// The first word of a list that is separated by spaces, which is taken off the list.
inline std::string_view takeListed(std::string_view& list) {
  const std::string_view word = list.substr(0, list.find(' '));
  list.remove_prefix(std::min(word.size() + 1, list.size()));
  return word;
}

inline bool isListed(std::string_view word, std::string_view list) {
  while (!list.empty()) {
    if (takeListed(list) == word) return true;
  }
  return false;
}

}  // namespace hdlab::formula
