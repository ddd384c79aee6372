#include "language/taped_function.hpp"

#include <cmath>

namespace hdlab::formula {
namespace {

const char* faultOf(Op op, double a, double b) {
  if (!std::isfinite(a)) return nullptr;
  switch (op) {
    case Op::kLog1p: a += 1; [[fallthrough]];
    case Op::kLog:
      if (a == 0) return "takes the logarithm (log) of 0";
      return a < 0 ? "takes the logarithm (log) of a negative number" : nullptr;
    case Op::kSqrt: return a < 0 ? "takes the square root (sqrt) of a negative number" : nullptr;
    case Op::kAsin:
    case Op::kAcos: return std::abs(a) > 1 ? "takes asin or acos of a number outside −1 to 1" : nullptr;
    case Op::kAcosh: return a < 1 ? "takes acosh of a number below 1" : nullptr;
    case Op::kAtanh:
      return std::abs(a) >= 1 ? "takes atanh of a number that is not between −1 and 1" : nullptr;
    case Op::kDivide: return b == 0 ? "divides by 0" : nullptr;
    case Op::kPower:
    case Op::kSignedPower: return a == 0 && b < 0 ? "raises 0 to a negative power" : nullptr;
    case Op::kIfNegative:
      return a < 0 && std::isnan(b) ? "raises a negative number to a fractional power" : nullptr;
    default: return nullptr;
  }
}

enum State : std::uint8_t { kUnseen, kFinite, kNotFinite };

// The first node on the way to the value that is not finite. Nodes that have no instruction of their own pass
// on what their operands have.
Id originOf(const Program& program, const std::vector<State>& states) {
  std::vector<Id> origins(program.value + 1, kAbsent);
  for (Id id = 0; id <= program.value; ++id) {
    if (states[id] == kFinite) continue;
    const Node node = program.graph[id];
    if (states[id] == kNotFinite) origins[id] = id;
    for (const Id operand : {node.b, node.op == Op::kWithSlope ? kAbsent : node.a}) {
      if (operand != kAbsent && origins[operand] != kAbsent) origins[id] = origins[operand];
    }
  }
  return origins.back();
}

}  // namespace

std::vector<Lanes> parametersOf(const Graph& graph, const Settings& settings) {
  std::vector<Lanes> values;
  values.reserve(graph.fields.size());
  for (const Json* field : graph.fields) values.push_back(settings.lanesOf(*field));
  return values;
}

TapedFunction::TapedFunction(std::shared_ptr<const Program> program, int width, std::vector<Lanes> parameters)
    : program_(std::move(program)),
      shape_{width, program_->dimension()},
      workspace_(program_->graph, width, std::move(parameters)) {}

Tape& TapedFunction::tapeAt(const Block& at, bool withValue) {
  double* point = workspace_.slot(0).data();
  copyNumbers(at.data(), point, shape_.size());
  if (shape_.size() == 1) point[1] = point[0];
  std::optional<Tape>& tape = tapes_.at(withValue ? 1 : 0);
  return tape ? *tape : tape.emplace(program_->order(withValue), workspace_);
}

void TapedFunction::evaluate(const Block& at, Block& gradient, Lanes* value) {
  Tape& tape = tapeAt(at, value != nullptr);
  tape.runOnce();
  copyNumbers(tape[program_->gradient], gradient.data(), shape_.size());
  if (value != nullptr) copyPacks(tape[program_->value], value->data(), shape_.width);
}

std::string TapedFunction::whyNotFinite(const Block& at, int lane) {
  const Graph& graph = program_->graph;
  std::vector<State> states(graph.size());
  std::pair<Id, const char*> fault{program_->typedNodes, nullptr};
  tapeAt(at, true).trace([&](const Instruction& instruction, bool isAfter) {
    const Id id = instruction.node;
    states[id] = kFinite;
    for (int next = lane; next < instruction.size; next += shape_.width) {
      if (isAfter && !std::isfinite(instruction.out[next])) states[id] = kNotFinite;
      if (isAfter || id >= fault.first || !isTermByTerm(graph[id].op)) continue;
      if (const char* found = faultOf(graph[id].op, instruction.in[0][next], instruction.in[1][next]))
        fault = {id, found};
    }
  });
  return fault.second != nullptr ? fault.second : describeOverflow(*program_, originOf(*program_, states));
}

}  // namespace hdlab::formula
