// A formula as it was read, in no particular dimension. docs/use/formulas.md has the grammar.
#pragma once

#include <cstdint>
#include <string>
#include <string_view>
#include <vector>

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
  kFraction,  // factors that need no brackets in print
  kNegation,
  kTerms,      // any number of parts, so that a long chain is not a deep tree
  kFactors,    // likewise
  kPower,      // base, exponent
  kCall,       // `function` of the parts
  kVector,     // the entry for each value of an index from 1 to n
  kNorm,       // vector, and q if it is given
  kLogSumExp,  // vector
  kSum,        // from, to, term
  kProduct,    // likewise
  // Only in rules and problems.
  kName,
  kFunction,  // one of script/functions.hpp, named by `text`
  kList,
  kIndexed,  // what is indexed, and one or two indices
  kAll,      // the index ":"
  kTranspose,
  kRange,
  kComparison,  // `text` is its sign
  kNot,
  kAnd,  // any number of parts
  kOr,   // likewise
};

struct Builtin;

struct Syntax {
  Form form;
  int position;
  std::string text = {};  // a name, or a number's digits
  double number = 0;      // for what has an index of its own, the count of the sums around it
  const Builtin* function = nullptr;
  bool inverse = false;  // it is subtracted from the parts before it, or divides them
  std::vector<Syntax> parts = {};
  char joint = 0;            // of a factor: the sign before it, or a space, or "(" for a bracket that touches
  std::string excerpt = {};  // of a call, a power or factors: the start of its text, for messages
};

// Of a kVector: whether it is x or p itself.
inline bool isWholeVector(const Syntax& vector) {
  const Syntax& entry = vector.parts[0];
  return entry.form == Form::kCoordinate && entry.parts[0].form == Form::kIndex;
}

struct Formula {
  Variable variable;
  Syntax root;
  std::vector<std::string> parameters;  // in order of appearance
  bool followsDimension = false;        // it has n or the whole vector
  bool hasCoordinate = false;
};

// Throws an Error.
Formula parse(std::string_view text, Variable variable);

// The same for an objective or a kinetic energy, which must have a coordinate.
Formula parseFunction(std::string_view text, Variable variable);

}  // namespace hdlab::formula
