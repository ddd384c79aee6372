// The parser's rules for functions, sums and norms.
#include <algorithm>
#include <cmath>
#include <optional>

#include "language/parser.hpp"
#include "math/pack.hpp"

namespace hdlab::formula {
namespace {

Syntax unbracketed(Syntax syntax) {
  return std::move(syntax.form == Form::kBrackets ? syntax.parts[0] : syntax);
}

bool isMinusOne(const Syntax& syntax) {
  return syntax.form == Form::kNegation && syntax.parts[0].form == Form::kNumber &&
         syntax.parts[0].number == 1;
}

Syntax rootOf(Syntax radicand, Syntax degree) {
  const int position = degree.position;
  return powerOf(grouped(std::move(radicand)), quotientOf(numeral("1", position), std::move(degree)));
}

Syntax logarithmOf(Syntax argument, Syntax base) {
  if (base.form == Form::kNumber && isListed(base.text, "2 10 e")) {
    return callOf(base.text == "e" ? "log" : "log" + base.text, std::move(argument));
  }
  return quotientOf(callOf("log", std::move(argument)), callOf("log", std::move(base)));
}

bool subscriptFollowsScript(Scanner& in) {
  int last = 0;
  if (in.peek() == '{') {
    while (in.raw(last) != '}' && in.raw(last) != 0) ++last;
  }
  return in.raw(last + 1) == '_';
}

// Whether it is unclear how many of these factors a product sign takes in.
bool hasUnclearEnd(const Syntax& term) {
  return term.form == Form::kFactors && std::ranges::any_of(term.parts, [](const Syntax& part) {
           return part.inverse || part.form == Form::kSum || part.form == Form::kProduct;
         });
}

}  // namespace

Syntax Parser::call(const Word& word, int position) {
  switch (word.function->arguments) {
    case Arguments::kOne: return decoratedCall(word, position);
    case Arguments::kFraction: return fraction(word, position);
    case Arguments::kSummed:
    case Arguments::kMultiplied:
      if (!word.isCommand && in_.peek() != '_') break;
      return sumWithLimits(word.text == "sum" ? Form::kSum : Form::kProduct, position);
    default: break;
  }
  const bool isBraced = in_.take('{');
  const bool isSquare = in_.take('[');
  if (!isSquare) in_.expect("(", "after " + word.text + ", which needs brackets");
  Syntax result =
      word.function->arguments >= Arguments::kSummed ? reduction(word, position) : bracketedCall(word);
  in_.expect(isSquare ? "]" : ")", "to close the bracket");
  if (isBraced) in_.expect("}", "to close the bracket");
  result.position = position;
  return result;
}

// \sqrt{x} or \sqrt[3]{x}
Syntax Parser::radical(const Word& word) {
  if (!in_.take('[')) return callOf("sqrt", in_.peek() == '(' ? argumentOf(word) : script());
  Syntax degree = closedBy("]");
  if (degree.text == "3" && degree.form == Form::kNumber) return callOf("cbrt", script());
  return grouped(rootOf(script(), std::move(degree)));
}

// A function of one number, perhaps as \log_2 x, \sin^2 x or \sin^{-1} x.
Syntax Parser::decoratedCall(const Word& word, int position) {
  const auto wholeScript = [&] {
    const int start = in_.position();
    return isDigit(in_.peek()) ? numeral(in_.takeDigits(), start) : script();
  };
  if (word.text == "sqrt" && word.isCommand) return radical(word);
  std::optional<Syntax> base;
  if (word.text == "log" && in_.take('_')) base = wholeScript();
  std::string name = word.text;
  std::optional<Syntax> exponent;
  if (in_.take('^') || in_.take(kRaised)) {
    const int start = in_.position();
    exponent = in_.take('-') ? around({Form::kNegation, start}, wholeScript())
                             : (in_.take('(') ? closedBy(")") : wholeScript());
    const std::string inverse = "a" + std::string(word.function->name());
    if (isMinusOne(*exponent) && builtinNamed(inverse) != nullptr) {
      name = inverse;
      exponent.reset();
    } else if (exponent->form != Form::kNumber) {
      throw Error{"Put this power after the brackets, as in " + name + "(x)^2.", start};
    }
  }
  Syntax result = base ? logarithmOf(argumentOf(word), std::move(*base)) : callOf(name, argumentOf(word));
  result.position = position;
  return exponent ? grouped(powerOf(std::move(result), std::move(*exponent))) : std::move(result);
}

// Without brackets, the argument is one operand with its power, and only another function may multiply the
// result.
Syntax Parser::argumentOf(const Word& word) {
  const std::string brackets = "Put brackets around the argument of " + word.text + ".";
  if (const bool isSquare = in_.take('['); isSquare || in_.take('(')) {
    Syntax argument = inner();
    if (in_.peek() == ',' && word.text == "log") {
      throw Error{"For another base b, write log(x)/log(b).", in_.position()};
    }
    in_.expect(isSquare ? "]" : ")", "to close the bracket");
    return argument;
  }
  const int position = in_.position();
  if (in_.take('{')) {
    Syntax argument = closedBy("}");
    if (argument.form != Form::kBrackets && in_.peek() == '^') throw Error{brackets, position};
    return unbracketed(std::move(argument));
  }
  const bool isBar = in_.peek() == '|' || in_.peek() == u'‖' || in_.peek() == kOpeningBar;
  if (!word.isCommand && !isBar) in_.fail("\"(\" after " + word.text + ", which needs brackets");
  const Nested nested(*this);
  Syntax argument = power(false);
  const int end = in_.mark();
  bool isClear = !operandFollows() && in_.peek() != '/';
  if (in_.peek() == '\\') {
    const Builtin* next = takeWord(in_).function;
    isClear = next != nullptr && next->arguments == Arguments::kOne && next->growth != Growth::kRoot;
    in_.moveTo(end);
  }
  if (!isClear) throw Error{brackets, position};
  return argument;
}

Syntax Parser::nextArgument(const Word& word) {
  const bool isExtreme = word.function->name() == "min" || word.function->name() == "max";
  in_.expect(
      ",", "and another value for " + word.text + (isExtreme ? " (the largest |x[i]| is norm(x, inf))" : ""));
  return inner();
}

Syntax Parser::bracketedCall(const Word& word) {
  Syntax first = inner();
  const int position = first.position;
  switch (word.function->arguments) {
    case Arguments::kBaseAndExponent:
      return grouped(powerOf(grouped(std::move(first)), grouped(nextArgument(word))));
    case Arguments::kRadicandAndDegree: return grouped(rootOf(std::move(first), nextArgument(word)));
    case Arguments::kBaseOfSquare: return grouped(powerOf(grouped(std::move(first)), numeral("2", position)));
    case Arguments::kValueAndBounds: {
      Syntax raised = around(callOf("max", std::move(first)), nextArgument(word));
      return around(callOf("min", std::move(raised)), nextArgument(word));
    }
    default: break;
  }
  Syntax result = around(callOf(word.function->name(), std::move(first)), nextArgument(word));
  while (word.function->arguments == Arguments::kTwoOrMore && in_.take(',')) result.parts.push_back(inner());
  return result;
}

Syntax Parser::fraction(const Word& word, int position) {
  if (!word.isCommand) throw Error{"Write a fraction as a/b or as \\frac{a}{b}.", position};
  Syntax above = script();
  return quotientOf(std::move(above), script());
}

// Between the brackets of a function that runs over an index or a vector.
Syntax Parser::reduction(const Word& word, int position) {
  const Arguments arguments = word.function->arguments;
  if (arguments == Arguments::kVectorOfExponents)
    return around({Form::kLogSumExp, position}, vector(position));
  if (arguments == Arguments::kVectorAndOrder) {
    Syntax norm = around({Form::kNorm, position}, vector(position));
    if (!in_.take(',')) return norm;
    if (in_.take("ord")) in_.expect("=", "after ord");
    return around(std::move(norm), orderOfNorm(false));
  }
  const Form form = arguments == Arguments::kMultiplied ? Form::kProduct : Form::kSum;
  const int start = in_.mark();
  const bool hasRange = !in_.takeLetter().empty() && in_.peek() == '=';
  in_.moveTo(start);
  if (hasRange && (arguments == Arguments::kSummed || arguments == Arguments::kMultiplied)) {
    Syntax sum = rangeOver(form, position, takeIndexName());
    in_.take('=');
    sum.parts[0] = inner();
    if (!in_.take(':')) in_.expect("..", "between the bounds, as in i=1..n");
    sum.parts[1] = inner();
    in_.expect(",", "after the bounds");
    indices_.push_back({sum.text});
    sum.parts.push_back(inner());
    indices_.pop_back();
    return sum;
  }
  Syntax entries = vector(position, arguments == Arguments::kTwoVectors);
  Syntax sum = around(rangeOver(form, position, entries.text), std::move(entries.parts[0]));
  if (arguments == Arguments::kAveraged) return quotientOf(std::move(sum), dimension(position));
  return sum;
}

// From 1 to n, until bounds are read.
Syntax Parser::rangeOver(Form form, int position, const std::string& index) {
  return around(around({form, position, index, static_cast<double>(indices_.size())}, numeral("1", position)),
                {Form::kDimension, position, "n"});
}

std::string Parser::takeIndexName() {
  const char16_t next = in_.peek();
  if (!isLetter(next) || next == 'n' || next == u'π' || next == static_cast<char16_t>(formula_.variable)) {
    in_.fail("a letter for the index, as in i=1..n");
  }
  return in_.takeLetter();
}

// \sum_{i=1}^{n}, \sum_i or \sum, and the term after it, which ends at a + or -.
Syntax Parser::sumWithLimits(Form form, int position) {
  Syntax sum = rangeOver(form, position, "i");
  const auto takeUpper = [&] {
    if (!in_.take('^') && !in_.take(kRaised)) return false;
    sum.parts[1] = isDigit(in_.peek()) ? numeral(in_.takeDigits(), position) : script();
    return true;
  };
  const bool upperIsFirst = takeUpper();
  if (in_.take('_')) {
    const bool isBraced = in_.take('{');
    sum.text = takeIndexName();
    if (isBraced && in_.take('=')) sum.parts[0] = inner();
    if (isBraced) in_.expect("}", "after the lower bound, as in \\sum_{i=1}^{n}");
  }
  if (!upperIsFirst && !takeUpper()) formula_.followsDimension = true;
  const Nested nested(*this);
  indices_.push_back({sum.text});
  Syntax term = factors();
  if (!indices_.back().isUsed) {
    throw Error{
        "The term after this sign has no " + sum.text + ". Write \\sum_{i=1}^{n} x_i^2, or sum(i=1..n, …).",
        position};
  }
  indices_.pop_back();
  endedIndices_.push_back(sum.text);
  if (form == Form::kProduct && hasUnclearEnd(term)) {
    throw Error{"Put brackets around the factors of this product, and around the whole product.", position};
  }
  return around(std::move(sum), unbracketed(std::move(term)));
}

// An expression in the whole vector, entry by entry. For `isDot` it is the product of two.
Syntax Parser::vector(int position, bool isDot, bool betweenBars) {
  if (formula_.variable == Variable::kNone)
    throw Error{"A minimum cannot depend on the coordinates.", position};
  formula_.followsDimension = true;
  std::string name = "i";
  while (name < "m" && std::ranges::any_of(indices_, [&](const Index& index) { return index.name == name; }))
    ++name[0];
  const Syntax result{Form::kVector, position, name, static_cast<double>(indices_.size())};
  const auto entry = [&] {
    const int start = in_.position();
    indices_.push_back({name, true});
    Syntax syntax = inner(betweenBars);
    if (!indices_.back().isUsed) {
      const std::string vector(1, static_cast<char>(formula_.variable));
      throw Error{"Expected the whole vector " + vector + ", as in norm(" + vector + " - 1) or sum(" +
                      vector + "^2). With an index, write sum(i=1..n, " + vector + "[i]^2).",
                  start};
    }
    indices_.pop_back();
    return syntax;
  };
  if (!isDot) return around(result, entry());
  Syntax product = around({Form::kFactors, position}, grouped(entry()));
  in_.expect(",", "and another vector for dot");
  return around(result, around(std::move(product), grouped(entry())));
}

// The order may come before or after a power: ‖x‖_2^2 and ‖x‖^2_2.
Syntax Parser::normInBars(int position, bool isTwoBars) {
  Syntax norm = around({Form::kNorm, position}, vector(position, false, true));
  if (!(isTwoBars ? in_.take('|') && in_.take('|') : in_.take(u'‖')))
    in_.fail("double bars to close the norm");
  const int end = in_.mark();
  std::optional<Syntax> exponent;
  if (in_.take('^') || in_.take(kRaised)) {
    if (subscriptFollowsScript(in_)) {
      exponent = grouped(script());
    } else {
      in_.moveTo(end);
    }
  }
  if (in_.take('_')) {
    Syntax order = orderOfNorm(true);
    if (order.form != Form::kNumber || order.number != 2) norm.parts.push_back(std::move(order));
  }
  return exponent ? powerOf(std::move(norm), std::move(*exponent)) : std::move(norm);
}

Syntax Parser::orderOfNorm(bool isScript) {
  const int start = in_.mark();
  const int position = in_.position();
  const bool isBraced = isScript && in_.take('{');
  const bool mayBeWord = isLatin(in_.peek()) && (isBraced || !isScript || in_.raw(1) == 'n');
  if (in_.take(u'∞') || (mayBeWord && takeWord(in_).kind == Word::kInfinite)) {
    if (isBraced) in_.expect("}", "to close the bracket");
    return {Form::kNumber, position, "inf", kInfinity};
  }
  in_.moveTo(start);
  if (!isScript) return inner();
  return isDigit(in_.peek()) ? numeral(in_.takeNumber(), position) : script();
}

}  // namespace hdlab::formula
