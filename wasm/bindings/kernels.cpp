// Instantiates the kernels that the core writes, on its own memory and functions.
#include <emscripten/em_js.h>

#include "bindings/record.hpp"
#include "language/compiled_kernel.hpp"

EM_JS_DEPS(kernels, "$getEmptyTableSlot,$freeTableIndexes,$wasmTable");

// clang-format off
// Chrome before 115 refuses to compile over 4 kB at once on a page's own thread.
EM_JS(int, installKernel, (const void* bytes, int size), {
  let module;
  try {
    module = new WebAssembly.Module(HEAPU8.subarray(bytes, bytes + size));
  } catch (error) {
    if (error instanceof RangeError) return 0;
    throw error;
  }
  const index = getEmptyTableSlot();
  const called = new Proxy({}, {get: (_, name) => wasmTable.get(Number(name))});
  wasmTable.set(index, new WebAssembly.Instance(module, {"e": {"m": wasmMemory}, "f": called}).exports["k"]);
  return index;
})

EM_JS(void, removeKernel, (int index), {
  wasmTable.set(index, null);
  freeTableIndexes.push(index);
})
// clang-format on

namespace hdlab::bindings {

using formula::KernelFunction;

EMSCRIPTEN_BINDINGS(kernels) {
  formula::kernelHost().install = [](std::span<const std::uint8_t> module) {
    return reinterpret_cast<KernelFunction>(installKernel(module.data(), static_cast<int>(module.size())));
  };
  formula::kernelHost().remove = [](KernelFunction kernel) { removeKernel(reinterpret_cast<int>(kernel)); };
  // 0 compiles every tape at once, and Infinity none. It changes no result.
  function("setWorkBeforeCompiling", +[](double work) { formula::kernelHost().workBeforeCompiling = work; });
}

}  // namespace hdlab::bindings
