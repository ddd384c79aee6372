#include "formula/scanner.hpp"

#include <bit>

#include "formula/syntax.hpp"

namespace hdlab::formula {
namespace {

constexpr char16_t kUnreadable = 0xfffd;

char16_t plain(char16_t c) {
  if (c == u'−' || c == u'–') return '-';
  if (c == u'×' || c == u'·' || c == u'⋅') return '*';
  if (c == '\t' || c == '\n' || c == '\r' || c == 0xa0 || c == 0x2009) return ' ';
  return c < ' ' || (c >= 0xd800 && c < 0xe000) ? kUnreadable : c;
}

std::string utf8Of(char16_t c) {
  const auto tail = [](int bits) { return static_cast<char>(0x80 | (bits & 0x3f)); };
  if (c < 0x80) return {static_cast<char>(c)};
  if (c < 0x800) return {static_cast<char>(0xc0 | c >> 6), tail(c)};
  return {static_cast<char>(0xe0 | c >> 12), tail(c >> 6), tail(c)};
}

}  // namespace

// No character of two UTF-16 units is in the grammar, so none comes before the position of an error.
Scanner::Scanner(std::string_view utf8) {
  for (std::size_t at = 0; at < utf8.size();) {
    if (text_.size() == kLongestFormula) {
      throw Error{"The formula is longer than the limit of 20,000 characters.", kLongestFormula};
    }
    const auto lead = static_cast<unsigned char>(utf8[at++]);
    const int length = std::countl_one(lead);
    unsigned code = lead & (0x7fU >> length);
    int read = 1;
    for (; read < length && at < utf8.size() && (utf8[at] & 0xc0) == 0x80; ++read) {
      code = code << 6 | (utf8[at++] & 0x3f);
    }
    const bool readable = length == 0 || (read == length && code >= 0x80 && code <= 0xffff);
    text_.push_back(readable ? plain(static_cast<char16_t>(code)) : kUnreadable);
  }
}

char16_t Scanner::raw(int offset) const {
  const int at = at_ + offset;
  return static_cast<std::size_t>(at) < text_.size() ? text_[at] : u'\0';
}

int Scanner::position() {
  while (raw() == ' ') ++at_;
  return at_;
}

char16_t Scanner::peek() {
  position();
  return raw();
}

bool Scanner::take(char16_t character) {
  if (peek() != character) return false;
  ++at_;
  return true;
}

bool Scanner::take(std::string_view word) {
  position();
  int length = 0;
  for (const char c : word) {
    if (raw(length++) != static_cast<char16_t>(c)) return false;
  }
  at_ += length;
  return true;
}

void Scanner::expect(std::string_view word, const std::string& purpose) {
  if (!take(word)) fail('"' + std::string(word) + "\" " + purpose);
}

std::string Scanner::takeLetter() { return isLetter(peek()) ? utf8Of(text_[at_++]) : ""; }

std::string Scanner::takeDigits() {
  std::string digits;
  while (isDigit(raw())) digits += static_cast<char>(text_[at_++]);
  return digits;
}

std::string Scanner::takeNumber() {
  position();
  std::string number = takeDigits();
  if (raw() == '.' && raw(1) != '.' && (!number.empty() || isDigit(raw(1)))) {
    ++at_;
    number += '.';
    number += takeDigits();
  }
  const int sign = raw(1) == '-' || raw(1) == '+' ? 1 : 0;
  if (!number.empty() && (raw() == 'e' || raw() == 'E') && isDigit(raw(1 + sign))) {
    number += raw(1) == '-' ? "e-" : "e";
    at_ += 1 + sign;
    number += takeDigits();
  }
  return number;
}

std::string Scanner::takeSuperscript() {
  constexpr std::u16string_view kRaised = u"⁰¹²³⁴⁵⁶⁷⁸⁹";
  std::string digits;
  for (position(); kRaised.find(raw()) != std::u16string_view::npos; ++at_) {
    digits += static_cast<char>('0' + kRaised.find(raw()));
  }
  return digits;
}

void Scanner::fail(const std::string& expected) {
  const std::string found = peek() == 0 ? "the formula ends" : "found \"" + utf8Of(peek()) + "\"";
  throw Error{"Expected " + expected + ", but " + found + ".", at_};
}

}  // namespace hdlab::formula
