// The functions of rules and problems, beyond those of formulas that work on each entry.
#pragma once

#include "language/functions.hpp"
#include "language/script/algebra.hpp"

namespace hdlab::script {

struct Function {
  enum Scope : std::uint8_t { kBoth, kRules, kProblems };

  std::string_view names;  // separated by spaces; the usual one is first
  std::string_view arguments;
  int least;
  int most;
  std::string_view help;
  // Null for one that needs the run, which the compiler of its genre then builds.
  Value (*build)(Algebra& algebra, std::span<Value> arguments) = nullptr;
  std::string_view tex = {};  // # stands for the arguments; where it is absent, the name and brackets
  Scope scope = kBoth;

  std::string_view name() const { return names.substr(0, names.find(' ')); }
  bool isIn(Genre genre) const { return scope == kBoth || (scope == kRules) == (genre == Genre::kRule); }
};

std::span<const Function> functions();

// Null if there is none.
const Function* functionNamed(std::string_view name, Genre genre);
const formula::Builtin* elementwiseNamed(std::string_view name);

// The size that none, one or two arguments give.
Size sizeFrom(Algebra& algebra, std::span<const Value> arguments);

// ‖v‖², which needs no root.
Value squaredNorm(Algebra& algebra, const Value& value);

}  // namespace hdlab::script
