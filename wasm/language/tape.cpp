#include "language/tape.hpp"

#include "language/compiled_kernel.hpp"

namespace hdlab::formula {
namespace {

// An instruction costs about as much as this many numbers do.
constexpr double kWorkOfInstruction = 16;

}  // namespace

int Tape::prepare(int turns) {
  if (!kernel_) {
    order_.work +=
        turns * (order_.terms * width() + kWorkOfInstruction * static_cast<double>(order_.nodes.size()));
    if (order_.work >= kernelHost().workBeforeCompiling) {
      const auto [place, isNew] = order_.kernels.try_emplace({width(), uniformNodes()});
      if (isNew) place->second = compileKernel(*this);
      kernel_ = place->second;
      if (kernel_) borrowResults();
    }
  }
  return kernel_ ? kernel_->lanesAtOnce : width();
}

std::vector<Id> Tape::uniformNodes() const {
  std::vector<Id> uniform;
  for (const Id id : order_.fixed) {
    const Node node = (*order_.graph)[id];
    const double* data = places_[id].data;
    if (node.varies || node.terms > kFewTerms || data == nullptr) continue;
    bool isUniform = true;
    for (int term = 0; term < node.terms; ++term, data += width())
      isUniform &= std::memcmp(data, data + 1, (width() - 1) * sizeof(double)) == 0;
    if (isUniform) uniform.push_back(id);
  }
  return uniform;
}

// A kernel reads the address of each operand anew, so it can take draws where they lie.
void Tape::borrowResults() {
  const Graph& graph = *order_.graph;
  for (Instruction& instruction : instructions_) {
    const Id id = instruction.node;
    const auto needsPlace = [&](Id reader) {
      return std::ranges::count(graph.operandsOf(reader), id) > 0 &&
             (passOf(graph, reader) == kCalled || isGather(graph[reader].op));
    };
    const bool isSource = graph[id].op == Op::kCall && graph[id].a == kAbsent && instruction.size > 1;
    if (!isSource || liesInSlot(id) || !instruction.routine->lends() ||
        std::ranges::any_of(order_.nodes, needsPlace))
      continue;
    instruction.lent = &places_[id].data;
  }
}

Progress Tape::run(int turns, int firstLane) {
  if (kernel_) {
    const int both = kernel_->run(places_.data(), firstLane * static_cast<int>(sizeof(double)), turns);
    return {both >> 1, (both & 1) != 0};
  }
  const Instruction* const first = instructions_.data();
  const Instruction* const end = first + instructions_.size();
  notZero_ = notFinite_ = 0;
  for (int done = 0; done < turns; ++done) {
    for (const Instruction* next = first + fixedEnd_; next < end;) {
      next->kernel(*next);
      next = repeats_ != 0 ? first + next->detail : next + 1;
      repeats_ = 0;
    }
    if ((notZero_ | notFinite_) != 0) return {done, notFinite_ != 0};
  }
  return {turns, false};
}

void Tape::runOnce() {
  for (int lane = 0, atOnce = prepare(1); lane < width(); lane += atOnce) run(1, lane);
}

void Tape::trace(const std::function<void(const Instruction&, bool)>& visit) {
  for (const Instruction& instruction : instructions_) {
    visit(instruction, false);
    instruction.kernel(instruction);
    visit(instruction, true);
  }
}

void Tape::skip(int turns) {
  for (const auto& routine : routines_) routine->skip(turns);
}

}  // namespace hdlab::formula
