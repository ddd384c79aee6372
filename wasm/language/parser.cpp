#include "language/parser.hpp"

#include <algorithm>
#include <cmath>
#include <cstdlib>
#include <numbers>
#include <utility>

#include "language/heading.hpp"

namespace hdlab::formula {
namespace {

constexpr std::size_t kLongestExcerpt = 48;

Syntax unwrapped(Syntax chain) { return std::move(chain.parts.size() == 1 ? chain.parts[0] : chain); }

bool isBar(char16_t c) { return c == '|' || c == kOpeningBar; }

bool isParameter(const Syntax& syntax, std::string_view name) {
  return syntax.form == Form::kParameter && syntax.text == name;
}

// Whether the parameter d is in a bound of a sum or a product, where no parameter can stand.
bool countsToD(const Syntax& syntax, bool isBound = false) {
  const bool hasBounds = syntax.form == Form::kSum || syntax.form == Form::kProduct;
  for (std::size_t at = 0; at < syntax.parts.size(); ++at) {
    if (countsToD(syntax.parts[at], isBound || (hasBounds && at < 2))) return true;
  }
  return isBound && isParameter(syntax, "d");
}

bool isFractionOfNumbers(const Syntax& syntax) {
  return syntax.form == Form::kFraction && syntax.parts[0].parts[0].form == Form::kNumber &&
         syntax.parts[0].parts[1].form == Form::kNumber;
}

// After an opening bar: whether a second follows, and the next bars outside brackets are two as well.
bool isDoubled(const Scanner& in) {
  if (!isBar(in.raw()) || isBar(in.raw(1))) return false;
  int depth = 0;
  int at = 1;
  for (; in.raw(at) != 0 && (depth > 0 || !isBar(in.raw(at))); ++at) {
    const char16_t c = in.raw(at);
    depth += static_cast<int>(c == '(' || c == '[' || c == '{') -
             static_cast<int>(c == ')' || c == ']' || c == '}');
  }
  if (in.raw(at++) != '|') return false;
  while (in.raw(at) == ' ') ++at;
  return in.raw(at) == '|';
}

}  // namespace

Syntax numeral(const std::string& digits, int position) {
  const double value = std::strtod(digits.c_str(), nullptr);
  if (std::isinf(value)) throw Error{"This number is too large for double precision (1.8e308).", position};
  return {Form::kNumber, position, digits, value};
}

Syntax around(Syntax outer, Syntax part) {
  outer.parts.push_back(std::move(part));
  return outer;
}

Syntax grouped(Syntax syntax) {
  const Form form = syntax.form;
  if (form != Form::kTerms && form != Form::kFactors && form != Form::kNegation && form != Form::kPower)
    return syntax;
  const int position = syntax.position;
  return around({Form::kBrackets, position}, std::move(syntax));
}

Syntax powerOf(Syntax base, Syntax exponent) {
  const int position = base.position;
  return around(around({Form::kPower, position}, std::move(base)), std::move(exponent));
}

Syntax quotientOf(Syntax above, Syntax below) {
  const int position = above.position;
  Syntax chain =
      around(around({Form::kFactors, position}, grouped(std::move(above))), grouped(std::move(below)));
  chain.parts[1].inverse = true;
  return around({Form::kFraction, position}, std::move(chain));
}

Syntax callOf(std::string_view name, Syntax argument) {
  const int position = argument.position;
  return around({Form::kCall, position, std::string(name), 0, builtinNamed(name)}, std::move(argument));
}

Parser::Nested::Nested(Parser& parser, bool betweenBars)
    : parser_(parser), wasBetweenBars_(std::exchange(parser.betweenBars_, betweenBars)) {
  if (++parser.depth_ > kDeepestNesting) {
    throw Error{"This is nested deeper than the limit of 200.", parser.in_.position()};
  }
}

Parser::Nested::~Nested() {
  parser_.betweenBars_ = wasBetweenBars_;
  --parser_.depth_;
}

Formula Parser::read() {
  heading_ = takeHeading(in_, formula_.variable);
  formula_.root = terms();
  if (in_.peek() == ')') throw Error{"This bracket \")\" was never opened.", in_.position()};
  if (in_.peek() != 0) in_.fail("an operator");
  return std::move(formula_);
}

Syntax Parser::quoting(Syntax syntax, int from) {
  std::string_view text = in_.typed(from, in_.mark());
  text = text.substr(0, text.find_last_not_of(' ') + 1);
  std::size_t length = std::min(text.size(), kLongestExcerpt);
  while (length > 0 && length < text.size() && (text[length] & 0xc0) == 0x80) --length;
  syntax.excerpt = std::string(text.substr(0, length)) + (length < text.size() ? "…" : "");
  return syntax;
}

Syntax Parser::inner(bool betweenBars) {
  const Nested nested(*this, betweenBars);
  return expression();
}

Syntax Parser::closedBy(std::string_view bracket) {
  Syntax result = inner(bracket == "|");
  in_.expect(bracket, "to close the bracket");
  return result;
}

Syntax Parser::terms() {
  Syntax chain{Form::kTerms, in_.position()};
  for (bool minus = false;;) {
    chain.parts.push_back(factors());
    chain.parts.back().inverse = minus;
    minus = in_.take('-');
    if (!minus && !in_.take('+')) return unwrapped(std::move(chain));
  }
}

Syntax Parser::factors() {
  const int start = in_.mark();
  Syntax chain{Form::kFactors, in_.position()};
  for (char joint = 0;;) {
    Syntax factor = signedPower(false);
    if (joint == ' ' && chain.parts.back().form == Form::kNumber && isDigit(chain.parts.back().text[0]) &&
        isFractionOfNumbers(factor)) {
      throw Error{"Put + or * between the number and the fraction.", factor.position};
    }
    factor.inverse = joint == '/';
    factor.joint = joint;
    chain.parts.push_back(std::move(factor));
    const char16_t next = in_.peek();
    if (in_.take('/') || in_.take('*') || (hasMatrices_ && in_.take('@'))) {
      joint = static_cast<char>(next);
    } else if (factorFollows(chain.parts.back())) {
      joint = next == '(' && in_.raw(-1) != ' ' ? '(' : ' ';
    } else {
      return unwrapped(quoting(std::move(chain), start));
    }
  }
}

bool Parser::operandFollows() {
  const char16_t next = in_.peek();
  if (next == '|' || next == u'‖') return !betweenBars_;
  return isLetter(next) || isDigit(next) || next == kOpeningBar ||
         std::u16string_view(u"([{√∛\\").find(next) != std::u16string_view::npos;
}

// A number after an operand has more likely lost its ^ than its *, unless it is the base of a power: "i 2^i".
bool Parser::factorFollows(const Syntax& previous) {
  if (!isDigit(in_.peek())) return operandFollows();
  const int start = in_.mark();
  const bool isApart = in_.raw(-1) == ' ' && previous.form != Form::kNumber;
  const std::string digits = in_.takeNumber().substr(0, kLongestExcerpt);
  const bool isBase = in_.peek() == '^';
  in_.moveTo(start);
  if (isApart && isBase) return true;
  throw Error{"Write ^" + digits + " for a power, or *" + digits + " for a product." +
                  (previous.form == Form::kParameter ? " A parameter is one letter." : ""),
              in_.position()};
}

Syntax Parser::signedPower(bool isExponent) {
  const int position = in_.position();
  bool negative = false;
  for (bool minus = in_.take('-'); minus || in_.take('+'); minus = in_.take('-')) negative ^= minus;
  return negative ? around({Form::kNegation, position}, power(isExponent)) : power(isExponent);
}

Syntax Parser::power(bool isExponent) {
  const int start = in_.mark();
  if (const bool isCubic = in_.take(u'∛'); isCubic || in_.take(u'√')) {
    const Nested nested(*this);
    return quoting(callOf(isCubic ? "cbrt" : "sqrt", signedPower(false)), start);
  }
  const auto raised = [&](Syntax base, Syntax exponent) {
    if (isParameter(exponent, "T") && base.form != Form::kNumber) {
      throw Error{"There is no transpose. Write dot(x, x) or a sum, or ^(T) for a power.", exponent.position};
    }
    if (isParameter(base, "E") && exponent.form != Form::kNumber) {
      throw Error{"Write e for Euler's number, or (E) for a parameter.", base.position};
    }
    return quoting(powerOf(std::move(base), std::move(exponent)), start);
  };
  Syntax base = operand();
  if (in_.take(kRaised)) base = raised(std::move(base), grouped(script()));
  if (!in_.take('^') && !in_.take("**")) return base;
  if (!isExponent) return raised(std::move(base), signedPower(true));
  const Nested nested(*this);
  return raised(std::move(base), signedPower(true));
}

Syntax Parser::operand() {
  const int position = in_.position();
  if (const std::string digits = in_.takeNumber(); !digits.empty()) return numeral(digits, position);
  if (in_.take('(')) return around({Form::kBrackets, position}, closedBy(")"));
  if (in_.take('[')) return around({Form::kBrackets, position}, closedBy("]"));
  if (in_.take('{')) return grouped(closedBy("}"));
  if (in_.take(u'‖')) return normInBars(position, false);
  if (in_.take('|') || in_.take(kOpeningBar)) return bars(position);
  return word(position);
}

Syntax Parser::bars(int position) {
  if (isDoubled(in_) && in_.take(in_.peek())) return normInBars(position, true);
  const bool opensTwice = isBar(in_.peek());
  Syntax within = closedBy("|");
  if (opensTwice && within.form == Form::kCall && within.text == "abs") {
    throw Error{"These bars can be read in two ways. Write norm(…) or abs(…).", position};
  }
  Syntax result = callOf("abs", std::move(within));
  result.position = position;
  return result;
}

Syntax Parser::word(int position) {
  const int start = in_.mark();
  if (start >= lettersEnd_ && (isLatin(in_.peek()) || in_.peek() == '\\')) {
    switch (const Word word = takeWord(in_); word.kind) {
      case Word::kFunction: return quoting(call(word, position), start);
      case Word::kPi: return letter("π", position);
      case Word::kEuler: return {Form::kNumber, position, "e", std::numbers::e};
      case Word::kInfinite: throw Error{"Only the order of a norm can be infinite.", position};
      case Word::kGreek: return letter(word.text, position);
      case Word::kLetters: lettersEnd_ = word.end;
    }
  }
  const std::string name = in_.take("pi") ? "π" : in_.takeLetter();
  if ((name == "Σ" || name == "Π") && (in_.peek() == '_' || operandFollows())) {
    return sumWithLimits(name == "Σ" ? Form::kSum : Form::kProduct, position);
  }
  return letter(name, position);
}

// What LaTeX takes after _ or \frac: a group in braces, or one character.
Syntax Parser::script() {
  const int position = in_.position();
  if (in_.take('{')) return closedBy("}");
  if (const char16_t digit = in_.peek(); isDigit(digit) && in_.take(digit))
    return numeral(utf8Of(digit), position);
  const Nested nested(*this);
  return letter(in_.takeLetter(), position, false);
}

Syntax Parser::dimension(int position) {
  formula_.followsDimension = true;
  return {Form::kDimension, position, "n"};
}

Syntax Parser::letter(const std::string& name, int position, bool mayTakeBrackets) {
  if (name.empty()) in_.fail("a number, a letter or a bracket");
  for (std::size_t level = indices_.size(); level-- > 0;) {
    Index& index = indices_[level];
    if (index.name != name || index.isImplied) continue;
    index.isUsed = true;
    return {Form::kIndex, position, name, static_cast<double>(level)};
  }
  if (name == "π") return {Form::kNumber, position, "pi", std::numbers::pi};
  if (name == "e") return {Form::kNumber, position, name, std::numbers::e};
  if (name == dimensionName_) return dimension(position);
  if (name == "n") {
    throw Error{"Both n and d could be the dimension. Write n for it, and another letter for a parameter.",
                position};
  }
  if (name[0] == static_cast<char>(formula_.variable)) return coordinate(name, position);
  if (mayTakeBrackets) refuseBrackets(name, position);
  if (name[0] < 'x' || name[0] > 'z') return parameter(name, position);
  if (formula_.variable == Variable::kPosition) return bareCoordinate(name, position);
  throw Error{formula_.variable == Variable::kNone
                  ? "A minimum cannot depend on the coordinates."
                  : "A kinetic energy is a function of p1, p2, …, not of " + name + ".",
              position};
}

// Brackets after a letter multiply, except where they look like an index or a well-known function.
void Parser::refuseBrackets(const std::string& name, int position) {
  if (indexFollows(true)) {
    throw Error{name + " is one number, and takes no index. For a product, put * before the bracket.",
                position};
  }
  if (in_.peek() == '(' && isListed(name, "σ Γ Φ")) {
    throw Error{name + " is an unknown function. Write " + (name == "σ" ? "sigmoid(…), or " : "") + name +
                    "*(…) for a product.",
                position};
  }
}

Syntax Parser::parameter(const std::string& name, int position) {
  if (in_.peek() == '_' || in_.peek() == kVectorMark) {
    throw Error{"A parameter is one letter with no subscript, and holds a single number.", position};
  }
  if (std::ranges::find(endedIndices_, name) != endedIndices_.end()) {
    throw Error{"The sum over " + name +
                    " has ended at a + or −. Put brackets around everything that it should include.",
                position};
  }
  auto& known = formula_.parameters;
  const auto place = std::ranges::find(known, name) - known.begin();
  if (place == std::ssize(known)) known.push_back(name);
  return {Form::kParameter, position, name, static_cast<double>(place)};
}

bool Parser::isIndex(const std::string& name) const {
  return std::ranges::any_of(indices_,
                             [&](const Index& index) { return index.name == name && !index.isImplied; });
}

// Whether brackets follow around one whole number or index; unless `isLone`, also around arithmetic on
// indices and n.
bool Parser::indexFollows(bool isLone) {
  const int start = in_.mark();
  int numbers = 0;
  int letters = 0;
  int signs = 0;
  int depth = in_.take('(') || in_.take('[') ? 1 : 0;
  while (depth > 0) {
    if (in_.take(')') || in_.take(']')) {
      --depth;
    } else if (in_.take('(')) {
      ++depth;
    } else if (in_.take('+') || in_.take('-') || in_.take('*') || in_.take('/')) {
      ++signs;
    } else if (!in_.takeDigits().empty()) {
      ++numbers;
    } else {
      const std::string name = in_.takeLetter();
      if ((isLone || name != dimensionName_) && !isIndex(name)) break;
      ++letters;
    }
  }
  in_.moveTo(start);
  return depth == 0 && ((numbers + letters == 1 && signs == 0) || (!isLone && letters > 0));
}

Syntax Parser::coordinate(const std::string& name, int position) {
  const bool isBold = in_.raw() == kVectorMark && in_.take(kVectorMark);
  const auto at = [&](Syntax index) {
    formula_.hasCoordinate = true;
    return around({Form::kCoordinate, position}, std::move(index));
  };
  const std::string next = utf8Of(in_.raw());
  if (isDigit(in_.raw())) return at(numeral(in_.takeDigits(), position));
  const bool subscript = in_.take('_');
  if (subscript && isDigit(in_.peek())) return at(numeral(in_.takeDigits(), position));
  if (in_.take('[')) return at(closedBy("]"));
  if (subscript) return at(script());
  if (indexFollows(false) && in_.take('(')) return at(closedBy(")"));
  if (isIndex(next)) {
    throw Error{
        "Write " + name + "_" + next + " for a coordinate, or " + name + "*" + next + " for a product.",
        position};
  }
  Syntax result = bareCoordinate(name, position);
  if (!isBold || result.parts[0].form == Form::kIndex) return result;
  throw Error{"The whole vector can be used only inside norm, sum, mean, prod, dot or logsumexp.", position};
}

// Only x, y and z without an index keep their names.
Syntax Parser::bareCoordinate(const std::string& name, int position) {
  if (name == heading_)
    throw Error{name + " is on both sides. Write the function alone, with no equation.", position};
  formula_.hasCoordinate = true;
  const bool isVector = name[0] == static_cast<char>(formula_.variable);
  for (std::size_t level = indices_.size(); level-- > 0;) {
    Index& index = indices_[level];
    if (!index.isImplied) continue;
    if (!isVector) {
      throw Error{"Here x is the whole vector, so " + name + " has no meaning. Write x[" +
                      (name == "y" ? "2" : "3") +
                      "] for that coordinate, or abs(…) for the size of a number.",
                  position};
    }
    index.isUsed = true;
    return around({Form::kCoordinate, position},
                  {Form::kIndex, position, index.name, static_cast<double>(level)});
  }
  return around({Form::kCoordinate, position, name == "p" ? "" : name}, numeral(isVector      ? "1"
                                                                                : name == "y" ? "2"
                                                                                              : "3",
                                                                                position));
}

Formula parse(std::string_view text, Variable variable) {
  Formula formula = Parser(text, variable).read();
  return countsToD(formula.root) ? Parser(text, variable, "d").read() : std::move(formula);
}

Formula parseFunction(std::string_view text, Variable variable) {
  Formula formula = parse(text, variable);
  if (formula.hasCoordinate) return formula;
  throw Error{std::string("The formula has no coordinate, so it is a constant. Write it in ") +
                  (variable == Variable::kMomentum ? "p1, p2, … or p[i]" : "x, y and z or in x[i]") +
                  ", in lower case. Other letters are parameters.",
              0};
}

}  // namespace hdlab::formula
