cmake_minimum_required(VERSION 3.24)
project(hdlab LANGUAGES CXX)

set(CMAKE_CXX_STANDARD 20)
set(CMAKE_CXX_STANDARD_REQUIRED ON)
set(CMAKE_CXX_EXTENSIONS OFF)
set(CMAKE_CXX_SCAN_FOR_MODULES OFF)
set(CMAKE_EXPORT_COMPILE_COMMANDS ON)
if(NOT CMAKE_BUILD_TYPE)
  set(CMAKE_BUILD_TYPE Release)
endif()
option(HDLAB_SANITIZE "Build with the address and undefined-behaviour sanitizers" OFF)

include(cmake/libraries.cmake)

# A fused multiply-add rounds once instead of twice, which would change results from machine to machine.
add_compile_options(-ffp-contract=off -fno-math-errno -Wall -Wextra -Wno-psabi -Wno-missing-field-initializers)
if(HDLAB_SANITIZE)
  add_compile_options(-O1 -fsanitize=address,undefined -fno-sanitize-recover=all)
  add_link_options(-fsanitize=address,undefined)
endif()
if(EMSCRIPTEN)
  # Eigen vectorizes through Emscripten's SSE headers. The loops are SIMD already, and the compiler's own
  # vectorizing and unrolling would only add to the download.
  add_compile_options(-msimd128 -msse4.2 -fwasm-exceptions -fno-vectorize -fno-unroll-loops)
  # Types' names would be a part of the download that nothing reads.
  add_compile_options(-fno-rtti -DEMSCRIPTEN_HAS_UNBOUND_TYPE_NAMES=0)
  add_link_options(-fno-rtti)
endif()

file(GLOB core_sources CONFIGURE_DEPENDS wasm/*/*.cpp)
list(FILTER core_sources EXCLUDE REGEX "/wasm/bindings/")
add_library(core STATIC ${core_sources})
target_include_directories(core PUBLIC wasm)
target_link_libraries(core PUBLIC Eigen3::Eigen nlohmann_json::nlohmann_json)
target_compile_definitions(core PUBLIC EIGEN_NO_IO)

if(EMSCRIPTEN)
  # Adds options to the sources whose path below wasm/ matches.
  function(compile_with pattern)
    file(GLOB sources CONFIGURE_DEPENDS wasm/*/*.cpp)
    list(FILTER sources INCLUDE REGEX "/wasm/(${pattern})[.]cpp$")
    set_property(SOURCE ${sources} APPEND PROPERTY COMPILE_OPTIONS ${ARGN})
  endfunction()

  # What runs once for an edit or a block, and not in each step, is built for size.
  compile_with("(bindings|experiment|formula|regression|start|theory|tune|view)/.*" -Oz)
  compile_with("objective/(formula|minima)|run/(minibatch_checkpoints|plan|rate|run_task|step_size_search)" -Oz)
  compile_with("run/(summary|sweep_summary)" -Os)
  compile_with("formula/(tape|kernels)|regression/(design|least_squares|loss|mean_loss)" -O3)
  # No refusal passes through these, so they need no code to clean up after one.
  compile_with("(math|run|theory|tune|view|noise)/.*|method/methods|objective/objectives" -fignore-exceptions)
  compile_with("bindings/(landscape|runs|summaries)|formula/(kernels|python|tex)" -fignore-exceptions)
  # The tape copies a few numbers at a time, for which a loop is faster than the memory.copy it would become.
  compile_with("formula/tape" -mllvm -disable-loop-idiom-all)

  file(GLOB shared_bindings CONFIGURE_DEPENDS wasm/bindings/*.cpp)
  file(GLOB worker_bindings CONFIGURE_DEPENDS wasm/bindings/worker_*.cpp)
  list(REMOVE_ITEM shared_bindings ${worker_bindings})
  add_library(bindings OBJECT ${shared_bindings})
  target_link_libraries(bindings PUBLIC core embind)

  # A module knows no environment: web/engine/core.ts hands it its compiled code.
  function(add_module name)
    add_executable(${name}_module $<TARGET_OBJECTS:bindings> ${ARGN})
    target_link_libraries(${name}_module PRIVATE core embind)
    set_target_properties(${name}_module PROPERTIES OUTPUT_NAME ${name} SUFFIX .js)
    target_link_options(
      ${name}_module PRIVATE -fwasm-exceptions -sMODULARIZE -sEXPORT_ES6 -sENVIRONMENT=web -sFILESYSTEM=0
      -sINCOMING_MODULE_JS_API=instantiateWasm -sDYNAMIC_EXECUTION=0 -sEMBIND_AOT -sALLOW_MEMORY_GROWTH
      -sMALLOC=emmalloc -sTEXTDECODER=2 -sINITIAL_HEAP=2MB -sSTACK_SIZE=1MB -Wno-version-check
      -Wl,--wrap=strtod --emit-symbol-map)
  endfunction()

  # The whole core, for workers and the command line; and without what only workers run, for the first view.
  add_module(core ${worker_bindings})
  # The page's has its own build of the files that HDLAB_PAGE_MODULE makes smaller.
  set(page_sources ${core_sources})
  list(FILTER page_sources INCLUDE REGEX "/(methods|objectives|kinetics|noises|batch|tape|kernels|loss|mean_loss|\
block|radial_power|lane_algebra|trigonometry)[.]cpp$")
  add_module(page ${page_sources})
  # Sorted by name, like functions lie together and compress better. The sort needs the symbol map's names, and
  # a link with -Oz would undo it.
  target_link_options(page_module PRIVATE -O2 -sBINARYEN_EXTRA_PASSES=-Oz,--reorder-functions-by-name)
  target_compile_definitions(page_module PRIVATE HDLAB_PAGE_MODULE)
  # Binaryen would pull rare paths back into the steps that the compiler kept them out of.
  target_link_options(core_module PRIVATE --emit-tsd=core.d.ts -sBINARYEN_EXTRA_PASSES=--skip-pass=inlining-optimizing)
else()
  enable_testing()
  add_subdirectory(tests/core)
  add_executable(formula_fuzz EXCLUDE_FROM_ALL tests/fuzz/formula_fuzz.cpp)
  target_link_libraries(formula_fuzz PRIVATE core)
  add_executable(native_peer tests/bench/peers/native.cpp)
  target_link_libraries(native_peer PRIVATE core)
endif()
