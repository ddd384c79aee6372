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

add_library(libraries INTERFACE)
target_include_directories(libraries INTERFACE wasm)
target_link_libraries(libraries INTERFACE Eigen3::Eigen nlohmann_json::nlohmann_json)
target_compile_definitions(libraries INTERFACE EIGEN_NO_IO)
# Reading these takes longer than compiling most files, so each target reads them once.
target_precompile_headers(libraries INTERFACE <Eigen/Core> <nlohmann/json.hpp> <functional> <numbers> <optional> <span>)

# The code that runs in each step is built for speed. The rest runs once for an edit, and the module has it small.
file(GLOB_RECURSE preparing_sources CONFIGURE_DEPENDS wasm/*.cpp)
list(FILTER preparing_sources EXCLUDE REGEX "/wasm/bindings/")
set(stepping_sources ${preparing_sources})
set(stepping_paths "/wasm/(math/|data/|catalog/|run/|language/(tape|kernels|routines|layout))")
list(FILTER stepping_sources INCLUDE REGEX "${stepping_paths}")
list(FILTER stepping_sources EXCLUDE REGEX "/(decompositions|rule_program|compiled_problem)")
list(REMOVE_ITEM preparing_sources ${stepping_sources})
add_library(stepping OBJECT ${stepping_sources})
target_link_libraries(stepping PRIVATE libraries)
add_library(core STATIC ${preparing_sources} $<TARGET_OBJECTS:stepping>)
target_link_libraries(core PUBLIC libraries)

if(EMSCRIPTEN)
  target_compile_options(core PUBLIC -Oz)
  # Eigen's kernels need inlining, which -Oz refuses.
  set_source_files_properties(wasm/math/decompositions.cpp PROPERTIES COMPILE_OPTIONS -Os)
  # The tape copies a few numbers at a time, for which a loop is faster than the memory.copy it would become.
  set_source_files_properties(wasm/language/kernels.cpp PROPERTIES COMPILE_OPTIONS "-mllvm;-disable-loop-idiom-all")

  # The module knows no environment: web/lab/workers/core.ts hands it its compiled code.
  file(GLOB bindings CONFIGURE_DEPENDS wasm/bindings/*.cpp)
  add_executable(module ${bindings})
  target_link_libraries(module PRIVATE core embind)
  set_target_properties(module PROPERTIES OUTPUT_NAME core SUFFIX .js)
  target_link_options(
    module PRIVATE -fwasm-exceptions -sMODULARIZE -sEXPORT_ES6 -sENVIRONMENT=web -sFILESYSTEM=0
    -sINCOMING_MODULE_JS_API=instantiateWasm -sDYNAMIC_EXECUTION=0 -sEMBIND_AOT -sALLOW_MEMORY_GROWTH -sALLOW_TABLE_GROWTH
    -sMALLOC=emmalloc -sTEXTDECODER=2 -sINITIAL_HEAP=2MB -sSTACK_SIZE=1MB -Wno-version-check
    -Wl,--wrap=strtod --emit-symbol-map --emit-tsd=core.d.ts)
  # Binaryen would pull rare paths back into the steps that the compiler kept them out of.
  target_link_options(module PRIVATE -sBINARYEN_EXTRA_PASSES=--skip-pass=inlining-optimizing)
else()
  # What runs once compiles much faster like this, and the tests hardly notice.
  target_compile_options(core PRIVATE $<IF:$<BOOL:${HDLAB_SANITIZE}>,-O0,-O1>)
  enable_testing()
  add_subdirectory(tests/core)
  foreach(fuzzer formula_fuzz script_fuzz)
    add_executable(${fuzzer} EXCLUDE_FROM_ALL tests/fuzz/${fuzzer}.cpp)
    target_link_libraries(${fuzzer} PRIVATE core)
  endforeach()
  add_executable(native_peer tests/bench/peers/native.cpp)
  target_link_libraries(native_peer PRIVATE core)
endif()
