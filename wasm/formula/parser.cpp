// Recursive descent, from the loosest binding to the tightest: terms, factors, signs, powers, operands.
#include <algorithm>
#include <array>
#include <cmath>
#include <cstdlib>
#include <numbers>
#include <utility>

#include "formula/scanner.hpp"
#include "formula/syntax.hpp"

namespace hdlab::formula {
namespace {

struct Name {
  std::string_view text;
  Form form;
  Op op = Op::kAdd;
  double factor = 1;
};

// A name comes before any shorter one that it starts with.
constexpr std::array<Name, 22> kNames{{{"abs", Form::kCall, Op::kAbs},
                                       {"sqrt", Form::kCall, Op::kSqrt},
                                       {"cbrt", Form::kCubeRoot},
                                       {"expm1", Form::kCall, Op::kExpm1},
                                       {"exp", Form::kCall, Op::kExp},
                                       {"log1p", Form::kCall, Op::kLog1p},
                                       {"log10", Form::kCall, Op::kLog, std::numbers::log10e},
                                       {"log2", Form::kCall, Op::kLog, std::numbers::log2e},
                                       {"log", Form::kCall, Op::kLog},
                                       {"ln", Form::kCall, Op::kLog},
                                       {"sinh", Form::kCall, Op::kSinh},
                                       {"cosh", Form::kCall, Op::kCosh},
                                       {"tanh", Form::kCall, Op::kTanh},
                                       {"sin", Form::kCall, Op::kSin},
                                       {"cos", Form::kCall, Op::kCos},
                                       {"tan", Form::kCall, Op::kTan},
                                       {"atan", Form::kCall, Op::kAtan},
                                       {"min", Form::kCall, Op::kMin},
                                       {"max", Form::kCall, Op::kMax},
                                       {"norm", Form::kNorm},
                                       {"sum", Form::kSum},
                                       {"prod", Form::kProduct}}};

Syntax numeral(const std::string& digits, int position) {
  const double value = std::strtod(digits.c_str(), nullptr);
  if (std::isinf(value)) throw Error{"This number is too large for double precision (1.8e308).", position};
  return {Form::kNumber, position, digits, value};
}

Syntax around(Syntax outer, Syntax part) {
  outer.parts.push_back(std::move(part));
  return outer;
}

Syntax unwrapped(Syntax chain) { return std::move(chain.parts.size() == 1 ? chain.parts[0] : chain); }

class Parser {
 public:
  Parser(std::string_view text, Variable variable) : in_(text), formula_{variable, {}, {}} {}

  Formula read() {
    formula_.root = terms();
    if (in_.peek() == ')') throw Error{"This bracket \")\" was never opened.", in_.position()};
    if (in_.peek() != 0) in_.fail("an operator");
    return std::move(formula_);
  }

 private:
  void descend() {
    if (++depth_ > kDeepestNesting) {
      throw Error{"The formula is nested deeper than the limit of 200.", in_.position()};
    }
  }

  // Directly between bars, a bar after an operand closes them; elsewhere it opens a pair.
  Syntax inner(bool betweenBars = false) {
    descend();
    const bool outer = std::exchange(betweenBars_, betweenBars);
    Syntax result = terms();
    betweenBars_ = outer;
    --depth_;
    return result;
  }

  Syntax closedBy(std::string_view bracket) {
    Syntax result = inner(bracket == "|");
    in_.expect(bracket, "to close the bracket");
    return result;
  }

  Syntax terms() {
    Syntax chain{Form::kTerms, in_.position()};
    for (bool minus = false;;) {
      chain.parts.push_back(factors());
      chain.parts.back().inverse = minus;
      minus = in_.take('-');
      if (!minus && !in_.take('+')) return unwrapped(std::move(chain));
    }
  }

  Syntax factors() {
    Syntax chain{Form::kFactors, in_.position()};
    for (bool divides = false;;) {
      chain.parts.push_back(signedPower(false));
      chain.parts.back().inverse = divides;
      divides = in_.take('/');
      if (!divides && !in_.take('*') && !factorFollows()) return unwrapped(std::move(chain));
    }
  }

  // "2 3" and "y2" are more likely slips than products.
  bool factorFollows() {
    const char16_t next = in_.peek();
    if (isDigit(next)) return in_.position() != afterNumber_ && !isLetter(in_.raw(-1));
    return isLetter(next) || next == '(' || next == u'√' || (next == '|' && !betweenBars_);
  }

  Syntax signedPower(bool isExponent) {
    const int position = in_.position();
    bool negative = false;
    for (bool minus = in_.take('-'); minus || in_.take('+'); minus = in_.take('-')) negative ^= minus;
    return negative ? around({Form::kNegation, position}, power(isExponent)) : power(isExponent);
  }

  Syntax power(bool isExponent) {
    const int position = in_.position();
    if (in_.take(u'√')) {
      descend();
      Syntax root = around({Form::kCall, position, "sqrt", 1, Op::kSqrt}, signedPower(false));
      --depth_;
      return root;
    }
    Syntax base = operand();
    if (const std::string digits = in_.takeSuperscript(); !digits.empty()) {
      base = around(around({Form::kPower, position}, std::move(base)), numeral(digits, position));
    }
    if (!in_.take('^') && !in_.take("**")) return base;
    if (isExponent) descend();
    Syntax result = around(around({Form::kPower, position}, std::move(base)), signedPower(true));
    if (isExponent) --depth_;
    return result;
  }

  Syntax operand() {
    const int position = in_.position();
    if (const std::string digits = in_.takeNumber(); !digits.empty()) {
      afterNumber_ = in_.position();
      return numeral(digits, position);
    }
    if (in_.take('(')) return around({Form::kBrackets, position}, closedBy(")"));
    if (in_.take('|')) return around({Form::kCall, position, "abs", 1, Op::kAbs}, closedBy("|"));
    if (in_.take("pi") || in_.take(u'π')) return {Form::kNumber, position, "pi", std::numbers::pi};
    for (const Name& name : kNames) {
      if (in_.take(name.text))
        return call({name.form, position, std::string(name.text), name.factor, name.op});
    }
    return letter(position);
  }

  Syntax call(Syntax result) {
    in_.expect("(", "after " + result.text + ", which needs brackets");
    if (result.form == Form::kNorm) {
      const char vector = static_cast<char>(formula_.variable);
      if (vector == 0) throw Error{"A minimum cannot depend on the coordinates.", result.position};
      in_.expect({&vector, 1}, "as the vector of the norm");
      formula_.followsDimension = true;
      if (in_.take(',')) result.parts.push_back(inner());
    } else if (result.form == Form::kSum || result.form == Form::kProduct) {
      readRange(result);
    } else {
      result.parts.push_back(inner());
    }
    if (result.op == Op::kMin || result.op == Op::kMax) {
      in_.expect(",", "and a second value for " + result.text);
      result.parts.push_back(inner());
      while (in_.take(',')) result.parts.push_back(inner());
    }
    in_.expect(")", "to close the bracket");
    return result;
  }

  void readRange(Syntax& sum) {
    const char16_t next = in_.peek();
    if (!isLetter(next) || next == 'n' || next == u'π' || next == static_cast<char16_t>(formula_.variable)) {
      in_.fail("a letter for the index, as in " + sum.text + "(i=1..n, …)");
    }
    sum.text = in_.takeLetter();
    in_.expect("=", "after the index, as in i=1..n");
    sum.parts.push_back(inner());
    in_.expect("..", "between the bounds, as in i=1..n");
    sum.parts.push_back(inner());
    in_.expect(",", "after the bounds");
    indices_.push_back(sum.text);
    sum.parts.push_back(inner());
    indices_.pop_back();
  }

  Syntax letter(int position) {
    const std::string name = in_.takeLetter();
    if (name.empty()) in_.fail("a number, a letter or a bracket");
    for (std::size_t level = indices_.size(); level-- > 0;) {
      if (indices_[level] == name) return {Form::kIndex, position, name, static_cast<double>(level)};
    }
    if (name == "e") return {Form::kNumber, position, name, std::numbers::e};
    if (name == "n") {
      formula_.followsDimension = true;
      return {Form::kDimension, position, name};
    }
    if (name[0] == static_cast<char>(formula_.variable)) return coordinate(name, position);
    if (name[0] >= 'x' && name[0] <= 'z') {
      if (formula_.variable == Variable::kPosition) return coordinate(name, position);
      throw Error{formula_.variable == Variable::kNone
                      ? "A minimum cannot depend on the coordinates."
                      : "A kinetic energy is a function of p1, p2, …, not of " + name + ".",
                  position};
    }
    auto& known = formula_.parameters;
    const auto place = std::find(known.begin(), known.end(), name) - known.begin();
    if (place == std::ssize(known)) known.push_back(name);
    return {Form::kParameter, position, name, static_cast<double>(place)};
  }

  // Only x, y and z without an index keep their names.
  Syntax coordinate(const std::string& name, int position) {
    const Syntax result{Form::kCoordinate, position};
    if (name == "y" || name == "z") {
      return around({Form::kCoordinate, position, name}, numeral(name == "y" ? "2" : "3", position));
    }
    const bool subscript = in_.raw() == '_' && in_.take('_');
    if (isDigit(in_.raw())) return around(result, numeral(in_.takeDigits(), position));
    if (in_.take('[')) return around(result, closedBy("]"));
    if (!subscript)
      return around({Form::kCoordinate, position, name == "x" ? name : ""}, numeral("1", position));
    if (in_.take('{')) return around(result, closedBy("}"));
    descend();
    Syntax index = letter(in_.position());
    --depth_;
    return around(result, std::move(index));
  }

  Scanner in_;
  Formula formula_;
  std::vector<std::string> indices_;
  int depth_ = 0;
  int afterNumber_ = -1;
  bool betweenBars_ = false;
};

}  // namespace

Formula parse(std::string_view text, Variable variable) { return Parser(text, variable).read(); }

}  // namespace hdlab::formula
