#include "language/scanner.hpp"

#include <array>

#include "language/syntax.hpp"

namespace hdlab::formula {
namespace {

constexpr auto kHints = std::to_array<Hint>(
    {{u"'@⟨", " For an inner product write dot(x, x), or a sum such as sum(i=1..n, i x[i]^2)."},
     {u"=", " Write the function alone, with no equation."},
     {u"<>≤≥?", " There are no comparisons. Use min, max, relu or sign."},
     {u":", " For a part of the vector write a sum, such as sum(i=2..n, x[i]^2)."},
     {u",", " Decimals take a point, as in 0.5, and there are no lists."},
     {u"%", " For a remainder write a - b floor(a/b)."},
     {u"_", " Only a coordinate takes an index, before any power: x_1^2."}});

}  // namespace

std::span<const Hint> formulaHints() { return kHints; }

char16_t Scanner::raw(int offset) const {
  const int at = at_ + offset;
  return static_cast<std::size_t>(at) < plain_.text.size() ? plain_.text[at] : u'\0';
}

int Scanner::mark() {
  while (raw() == ' ') ++at_;
  return at_;
}

int Scanner::position() { return firstPosition_ + plain_.origins[mark()].unit; }

std::string_view Scanner::typed(int from, int to) const {
  return typed_.substr(plain_.origins[from].byte, plain_.origins[to].byte - plain_.origins[from].byte);
}

char16_t Scanner::peek() {
  mark();
  return raw();
}

bool Scanner::take(char16_t character) {
  if (peek() != character) return false;
  ++at_;
  return true;
}

bool Scanner::take(std::string_view word) {
  mark();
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

std::string Scanner::takeLetter() { return isLetter(peek()) ? utf8Of(plain_.text[at_++]) : ""; }

std::string Scanner::takeWord() {
  std::string word;
  for (mark(); isLatin(raw()); ++at_) word += static_cast<char>(raw());
  return word;
}

std::string Scanner::takeDigits() {
  std::string digits;
  while (isDigit(raw())) digits += static_cast<char>(plain_.text[at_++]);
  return digits;
}

std::string Scanner::takeNumber() {
  mark();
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

void Scanner::fail(const std::string& expected) {
  std::string found = std::string("the ") + part_ + " ends.";
  if (const char16_t next = peek()) {
    found = "found \"" + (next == kRaised ? "^" : next == kOpeningBar ? "|" : utf8Of(next)) + "\".";
    for (const auto& [signs, text] : hints_)
      found += signs.find(next) == std::u16string_view::npos ? "" : text;
  }
  throw Error{"Expected " + expected + ", but " + found, position()};
}

}  // namespace hdlab::formula
