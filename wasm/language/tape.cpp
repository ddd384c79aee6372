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
      const auto [place, isNew] = order_.kernels.try_emplace(width());
      if (isNew) place->second = compileKernel(*this);
      kernel_ = place->second;
    }
  }
  return kernel_ ? kernel_->lanesAtOnce : width();
}

int Tape::run(int turns, int firstLane) {
  if (kernel_) return kernel_->run(places_.data(), firstLane * static_cast<int>(sizeof(double)), turns);
  const Instruction* const first = instructions_.data();
  const Instruction* const end = first + instructions_.size();
  int done = 0;
  for (noted_ = 0; done < turns && noted_ == 0; ++done) {
    for (const Instruction* next = first + fixedEnd_; next < end;) {
      next->kernel(*next);
      next = repeats_ != 0 ? first + next->detail : next + 1;
      repeats_ = 0;
    }
  }
  return done;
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
