#pragma once

#include <string>
#include <string_view>

namespace hdlab::formula {

// A formula's characters, with pasted signs (− × ·) read as the plain ones. Throws an Error.
class Scanner {
 public:
  explicit Scanner(std::string_view utf8);

  // The next character after any spaces, or 0 at the end.
  char16_t peek();
  // The character so far from the present one, spaces included.
  char16_t raw(int offset = 0) const;
  int position();

  bool take(char16_t character);
  bool take(std::string_view word);
  void expect(std::string_view word, const std::string& purpose);

  // These give "" where there is none.
  std::string takeLetter();
  std::string takeDigits();
  std::string takeNumber();
  std::string takeSuperscript();

  // Says what was expected, and what stands here instead.
  [[noreturn]] void fail(const std::string& expected);

 private:
  std::u16string text_;
  int at_ = 0;
};

inline bool isDigit(char16_t c) { return c >= '0' && c <= '9'; }

// Latin or Greek.
inline bool isLetter(char16_t c) {
  return (c >= 'a' && c <= 'z') || (c >= 'A' && c <= 'Z') || (c >= u'α' && c <= u'ω') ||
         (c >= u'Α' && c <= u'Ρ') || (c >= u'Σ' && c <= u'Ω');
}

}  // namespace hdlab::formula
