#include "language/heading.hpp"

namespace hdlab::formula {
namespace {

// Takes an index such as 1, _1, _{12} or _n.
std::string takeIndex(Scanner& in) {
  if (!in.take('_')) return in.takeDigits();
  const bool braced = in.take('{');
  std::string index = isDigit(in.peek()) ? in.takeDigits() : in.takeLetter();
  if (braced) in.take('}');
  return index;
}

// Takes the arguments up to `closing`, and gives the position of the first that is out of place, or else -1.
// Those after a semicolon are parameters, and those after dots are left unchecked.
int takeArguments(Scanner& in, Variable variable, char16_t closing) {
  const std::string vector(1, static_cast<char>(variable));
  int stray = -1;
  int count = 0;
  do {
    const int position = in.position();
    const std::string name = in.takeLetter();
    if (name.empty()) break;
    in.take(kVectorMark);
    const std::string index = takeIndex(in);
    ++count;
    const bool isNumbered = name == vector && (index.empty() ? count == 1 : index == std::to_string(count));
    const bool isNamed = variable == Variable::kPosition && index.empty() && name[0] == 'w' + count;
    if (stray < 0 && !isNumbered && !isNamed) stray = position;
  } while (in.take(','));
  const char16_t next = in.peek();
  if (next == ';' || next == '.' || next == u'…' || next == '\\') {
    while (in.peek() != closing && in.peek() != 0) in.take(in.peek());
  }
  return stray;
}

void refuseStray(int position, Variable variable) {
  if (position < 0) return;
  throw Error{variable == Variable::kMomentum
                  ? "The arguments must be p, or p1, p2, … in this order. Other letters are parameters."
                  : "The arguments must be x, y, z or x1, x2, … in this order. Other letters are parameters.",
              position};
}

std::string takeLeftSide(Scanner& in, Variable variable) {
  const int start = in.mark();
  std::string name = isLatin(in.peek()) ? in.takeWord() : in.takeLetter();
  takeIndex(in);
  const bool hasArguments = in.take('(');
  const int stray = hasArguments ? takeArguments(in, variable, ')') : -1;
  if (name.empty() || (hasArguments && !in.take(')')) || !(in.take(":=") || in.take('='))) {
    in.moveTo(start);
    return "";
  }
  refuseStray(stray, variable);
  return name;
}

void takeLambda(Scanner& in, Variable variable) {
  const int start = in.mark();
  const bool isMatlab = in.take('@') && in.take('(');
  const char16_t closing = isMatlab ? ')' : ':';
  if (isMatlab || in.take("lambda ")) {
    const int stray = takeArguments(in, variable, closing);
    if (in.take(closing)) return refuseStray(stray, variable);
  }
  in.moveTo(start);
}

}  // namespace

std::string takeHeading(Scanner& in, Variable variable) {
  std::string name = takeLeftSide(in, variable);
  takeLambda(in, variable);
  return name;
}

}  // namespace hdlab::formula
