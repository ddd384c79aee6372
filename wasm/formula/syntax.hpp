// A formula as it was read, in no particular dimension. docs/formulas.md has the grammar.
#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "formula/op.hpp"

namespace hdlab::formula {

inline constexpr int kLongestFormula = 20'000;
inline constexpr int kDeepestNesting = 200;

// A formula is a function of x, of p, or (a stated minimum) of neither.
enum class Variable : char { kPosition = 'x', kMomentum = 'p', kNone = 0 };

struct Error {
  std::string message;
  int position;          // of the offending character, from 0, in UTF-16 code units
  int tryDimension = 0;  // where the dimension may be to blame: the next one that could do
};

enum class Form : std::uint8_t {
  kNumber,
  kDimension,
  kParameter,   // `number` is its place among the parameters
  kIndex,       // `number` counts the sums around its own
  kCoordinate,  // index
  kBrackets,
  kNegation,
  kTerms,    // any number of parts, so that a long chain is not a deep tree
  kFactors,  // likewise
  kPower,    // base, exponent
  kCall,     // `op` of the parts, times `number`
  kCubeRoot,
  kNorm,     // q, if it is given
  kSum,      // from, to, term
  kProduct,  // likewise
};

struct Syntax {
  Form form;
  int position;
  std::string text = {};  // a name, or a number's digits
  double number = 0;
  Op op = Op::kAdd;
  bool inverse = false;  // it is subtracted from the parts before it, or divides them
  std::vector<Syntax> parts = {};
};

struct Formula {
  Variable variable;
  Syntax root;
  std::vector<std::string> parameters;  // in order of appearance
  bool followsDimension = false;        // it has n or a norm
};

// Throws an Error.
Formula parse(std::string_view text, Variable variable);

// LaTeX made of fixed commands, digits and letters alone.
std::string texOf(const Formula& formula);

}  // namespace hdlab::formula
