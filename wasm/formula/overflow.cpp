#include <algorithm>

#include "formula/program.hpp"

namespace hdlab::formula {

// Follows the value back through the operations that never make a finite result of an operand that is not.
bool exposesOverflow(const Program& program, int dimension) {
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
      case Op::kDivide:
      case Op::kAbs:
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
