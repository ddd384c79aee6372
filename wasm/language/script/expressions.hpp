// The formulas' parser, with whole words for names, and with lists, indices, ranges and conditions.
#pragma once

#include "language/parser.hpp"
#include "language/script/script.hpp"

namespace hdlab::script {

class ExpressionParser : public formula::Parser {
 public:
  explicit ExpressionParser(Script& script) : Parser("", formula::Variable::kNone), script_(script) {
    hasMatrices_ = true;
  }

 protected:
  void beginLine(std::string_view line, int position);
  Syntax expression() override;
  Syntax operand() override;

  // "" where there is none.
  std::string takeName();
  std::string nextName();
  bool takeKeyword(std::string_view words);

  Script& script_;

 private:
  Syntax chainOf(Form form, std::string_view word);
  Syntax negation();
  Syntax comparison();
  Syntax range();
  bool operandFollows() override;
  Syntax normInBars(int position, bool isTwoBars) override;
  Syntax atom();
  Syntax list(int position);
  Syntax index();
  Syntax named(int position);
  Syntax applied(const std::string& name, int position);
  bool commaFollows();
};

// For a word before a bracket that is neither a function nor a number.
Error unknownFunction(const std::string& name, int position, Genre genre);

}  // namespace hdlab::script
