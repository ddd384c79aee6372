// The functions that a formula can call, each with its names, its graph, its LaTeX and its Python.
#pragma once

#include <span>
#include <string_view>

#include "language/graph.hpp"

namespace hdlab::formula {

// What stands between a function's brackets.
enum class Arguments : std::uint8_t {
  kOne,
  kTwo,
  kTwoOrMore,  // taken in pairs from the left
  // The parser writes the rest in other forms.
  kBaseAndExponent,
  kRadicandAndDegree,
  kBaseOfSquare,
  kValueAndBounds,
  kFraction,
  kSummed,
  kAveraged,
  kMultiplied,
  kTwoVectors,
  kVectorAndOrder,
  kVectorOfExponents,
};

// What it does to a large argument, which decides the advice when a formula overflows.
enum class Growth : std::uint8_t { kOther, kExponential, kHyperbolic, kLogarithm, kRoot, kQuotient };

struct Builtin {
  std::string_view names;  // in lower case, separated by spaces; the usual one is first
  Id (*build)(Graph& graph, Id a, Id b) = nullptr;
  std::string_view python = {};  // # stands for the arguments
  Arguments arguments = Arguments::kOne;
  Growth growth = Growth::kOther;
  std::string_view tex = {};  // likewise; where it is absent, the name and brackets

  std::string_view name() const { return names.substr(0, names.find(' ')); }
};

std::span<const Builtin> builtins();

// Null if there is none.
const Builtin* builtinNamed(std::string_view lowerCase);

// A function's `tex` or `python` with its arguments put in.
std::string filledIn(std::string_view pattern, const std::string& arguments);

// log Σ exp(vᵢ), which does not overflow before its result does.
Id logSumExpOf(Graph& graph, Id vector);

}  // namespace hdlab::formula
