#include <algorithm>

#include "language/program.hpp"

namespace hdlab::formula {
namespace {

constexpr const char* kOverflows = " overflows. ";

bool isExponential(Growth growth) { return growth == Growth::kExponential || growth == Growth::kHyperbolic; }

const char* adviceFor(Growth inner, Growth outer) {
  if (outer == Growth::kQuotient) {
    return isExponential(inner) ? "Write the quotient with sigmoid or tanh, which do not overflow."
                                : "Divide the numerator and the denominator by the highest power, or use "
                                  "hypot, which does not overflow.";
  }
  if (inner == Growth::kHyperbolic && outer == Growth::kLogarithm) return "Use logcosh, which does not.";
  if (inner == Growth::kExponential && outer == Growth::kLogarithm)
    return "Use logaddexp or logsumexp, which do not.";
  if (isExponential(inner))
    return "If the formula's value is not that large, use sigmoid, softplus or logsumexp, which do not "
           "overflow.";
  return outer == Growth::kRoot
             ? "Use hypot or norm, which do not."
             : "Take the logarithm of each factor, or use hypot or norm, which do not overflow.";
}

}  // namespace

bool isOverflow(std::string_view fault) { return fault.find(kOverflows) != std::string_view::npos; }

std::string describeOverflow(const Program& program, Id node) {
  const Part* inner = nullptr;
  const Part* outer = nullptr;
  for (const Part& part : program.parts) {
    if (node < part.first || node >= part.end) continue;
    if (!isExponential(part.growth)) {
      outer = &part;
      break;
    }
    if (inner == nullptr) inner = &part;
  }
  if (inner == nullptr && outer == nullptr) return "";
  return (inner != nullptr ? inner->excerpt : "a term within " + outer->excerpt) + kOverflows +
         adviceFor(inner != nullptr ? inner->growth : Growth::kOther,
                   outer != nullptr ? outer->growth : Growth::kOther);
}

// Follows the value back through the operations that never make a finite result of an operand that is not.
bool exposesOverflow(const Program& program) {
  const int dimension = program.dimension();
  std::vector<char> reached(program.value + 1);
  std::vector<char> exposed(dimension);
  reached.back() = 1;
  for (Id id = program.value; id >= 0; --id) {
    if (reached[id] == 0) continue;
    switch (const Node node = program.graph[id]; node.op) {
      case Op::kAdd:
      case Op::kSubtract:
      case Op::kMultiply: reached[node.a] = reached[node.b] = 1; break;
      case Op::kWithSlope: reached[node.b] = 1; break;
      case Op::kAddAt: reached[node.a] = reached[node.b == kAbsent ? node.a : node.b] = 1; break;
      case Op::kGather:
        for (int at = 0; program.graph[node.a].op == Op::kCoordinate && at < node.terms; ++at)
          exposed[(*program.graph[node.a].map)[(*node.map)[at]]] = 1;
        break;
      case Op::kDivide:
      case Op::kAbs:
      case Op::kCopy:
      case Op::kSum:
      case Op::kScatter: reached[node.a] = 1; break;
      case Op::kCoordinate:
        for (const int index : *node.map) exposed[index] = 1;
        break;
      default: break;
    }
  }
  return std::count(exposed.begin(), exposed.end(), 1) == dimension;
}

}  // namespace hdlab::formula
