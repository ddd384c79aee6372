// A rule or a problem as it was read, in no particular dimension. docs/reference/language.md has the grammar.
#pragma once

#include <set>

#include "language/syntax.hpp"

namespace hdlab::script {

using formula::Error;
using formula::Form;
using formula::Syntax;

enum class Genre : std::uint8_t { kRule, kProblem };

struct Statement {
  enum Kind : std::uint8_t { kAssignment, kState, kIf, kWhile, kFor };

  Kind kind;
  int position;
  Syntax target = {Form::kName, 0};   // a name, or a part of one
  Syntax value = {Form::kNumber, 0};  // or the test, or the range. `x += v` has become `x = x + v`
  std::vector<Statement> body = {};
  std::vector<Statement> otherwise = {};

  const std::string& name() const { return (target.form == Form::kName ? target : target.parts[0]).text; }
};

// A name that the text reads and never assigns.
struct FreeName {
  std::string name;
  int position;
  bool isAlwaysBeforeBracket;
};

struct Script {
  Genre genre;
  std::vector<Statement> statements;
  std::set<std::string> assigned;
  std::set<std::string> called;     // functions, by their usual names
  std::vector<FreeName> freeNames;  // in order of appearance
  std::vector<Error> remarks;       // on what is allowed, but may not be meant
  bool hasLoop = false;
};

// Throws an Error.
Script parse(std::string_view text, Genre genre);

// Adds the names that statements assign, or that an expression reads.
void collectAssigned(const std::vector<Statement>& statements, std::set<std::string>& names);
void collectRead(const Syntax& syntax, std::set<std::string>& names);

// The `state` lines, and the plain lines above them whose values they read.
std::vector<const Statement*> statementsOfStart(const Script& script);

// Both count from 1.
struct LineAndColumn {
  int line;
  int column;
};
LineAndColumn locate(std::string_view text, int position);

// "line 2, column 5: …"
std::string located(std::string_view text, const Error& error);

}  // namespace hdlab::script
