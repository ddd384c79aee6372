// Recursive descent. parser.cpp has operators, brackets and letters; calls.cpp has functions, sums and norms.
// script/expressions.hpp extends it to rules and problems.
#pragma once

#include "language/syntax.hpp"
#include "language/words.hpp"

namespace hdlab::formula {

Syntax numeral(const std::string& digits, int position);
Syntax around(Syntax outer, Syntax part);
// In brackets, unless it is a single operand.
Syntax grouped(Syntax syntax);
Syntax powerOf(Syntax base, Syntax exponent);
Syntax quotientOf(Syntax above, Syntax below);
Syntax callOf(std::string_view name, Syntax argument);

class Parser {
 public:
  Parser(std::string_view text, Variable variable, std::string_view dimensionName = "n")
      : in_(text), formula_{variable, {}, {}}, dimensionName_(dimensionName) {}

  virtual ~Parser() = default;

  Formula read();

 protected:
  // The index of a sum around the present place.
  struct Index {
    std::string name;
    // Within sum(x^2) or norm(x - 1), x stands for the entry at an index that is not written.
    bool isImplied = false;
    bool isUsed = false;
  };

  // One level of nesting, for as long as it lives.
  class Nested {
   public:
    explicit Nested(Parser& parser, bool betweenBars);
    explicit Nested(Parser& parser) : Nested(parser, parser.betweenBars_) {}
    Nested(const Nested&) = delete;
    ~Nested();

   private:
    Parser& parser_;
    bool wasBetweenBars_;
  };

  // From the loosest binding to the tightest.
  Syntax inner(bool betweenBars = false);
  Syntax closedBy(std::string_view bracket);
  virtual Syntax expression() { return terms(); }
  Syntax terms();
  Syntax factors();
  virtual bool operandFollows();
  bool factorFollows(const Syntax& previous);
  Syntax signedPower(bool isExponent);
  Syntax power(bool isExponent);
  virtual Syntax operand();
  Syntax bars(int position);
  Syntax word(int position);
  Syntax letter(const std::string& name, int position, bool mayTakeBrackets = true);
  void refuseBrackets(const std::string& name, int position);
  Syntax parameter(const std::string& name, int position);
  Syntax coordinate(const std::string& name, int position);
  Syntax bareCoordinate(const std::string& name, int position);
  bool isIndex(const std::string& name) const;
  bool indexFollows(bool isLone);
  Syntax script();
  Syntax quoting(Syntax syntax, int from);

  Syntax call(const Word& word, int position);
  Syntax radical(const Word& word);
  Syntax decoratedCall(const Word& word, int position);
  Syntax argumentOf(const Word& word);
  Syntax nextArgument(const Word& word);
  Syntax bracketedCall(const Word& word);
  Syntax fraction(const Word& word, int position);
  Syntax reduction(const Word& word, int position);
  Syntax sumWithLimits(Form form, int position);
  std::string takeIndexName();
  Syntax rangeOver(Form form, int position, const std::string& index);
  Syntax vector(int position, bool isDot = false, bool betweenBars = false);
  virtual Syntax normInBars(int position, bool isTwoBars);
  Syntax orderOfNorm(bool isScript);
  Syntax dimension(int position);

  Scanner in_;
  Formula formula_;
  std::string_view dimensionName_;
  std::string heading_;
  std::vector<Index> indices_;
  std::vector<std::string> endedIndices_;  // of the sums whose term had no brackets around it
  bool hasMatrices_ = false;
  int depth_ = 0;
  int lettersEnd_ = 0;  // of the last run that was found to be single letters
  // Directly between bars, a bar after an operand closes them; elsewhere it opens a pair.
  bool betweenBars_ = false;
};

}  // namespace hdlab::formula
