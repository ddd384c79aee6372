// A tape compiled to one WebAssembly function, which the host instantiates on the core's own memory.
#pragma once

#include <cstdint>
#include <memory>
#include <span>

namespace hdlab::formula {

class Tape;

// It takes the tape's table of places, the byte offset of its first lane, and the most turns to run. It
// returns a Progress, as twice the calm turns plus 1 if something may not be finite.
using KernelFunction = int (*)(const void* places, int laneOffset, int turns);

// What turns a module into a function. A native build has none, and runs its tapes as they are.
struct KernelHost {
  // Null if the host refuses the module.
  KernelFunction (*install)(std::span<const std::uint8_t> module) = nullptr;
  void (*remove)(KernelFunction) = nullptr;
  // In numbers that instructions have gone over: about as long as a compilation takes.
  double workBeforeCompiling = 1e6;
};

KernelHost& kernelHost();

class CompiledKernel {
 public:
  CompiledKernel(KernelFunction function, int lanes) : run(function), lanesAtOnce(lanes) {}
  CompiledKernel(const CompiledKernel&) = delete;
  ~CompiledKernel() { kernelHost().remove(run); }

  KernelFunction run;
  int lanesAtOnce;
};

// Null where there is no host, or the tape is too long. A kernel holds none of the tape's parameters, so one
// that was compiled lately for a tape of the same form is used again.
std::shared_ptr<const CompiledKernel> compileKernel(const Tape& tape);

}  // namespace hdlab::formula
