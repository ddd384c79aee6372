# Eigen and nlohmann_json: from the system or the cache folder, else from conda-forge, else from source.
include(FetchContent)

# The same folder as scripts/cache.ts uses.
if(DEFINED ENV{HDLAB_CACHE})
  file(TO_CMAKE_PATH "$ENV{HDLAB_CACHE}" cache)
elseif(DEFINED ENV{XDG_CACHE_HOME})
  file(TO_CMAKE_PATH "$ENV{XDG_CACHE_HOME}/hdlab" cache)
elseif(CMAKE_HOST_WIN32)
  file(TO_CMAKE_PATH "$ENV{USERPROFILE}/.cache/hdlab" cache)
else()
  set(cache "$ENV{HOME}/.cache/hdlab")
endif()
set(prefix "${cache}/eigen-5.0.1-json-3.12.0")

macro(find_libraries)
  set(where HINTS "${prefix}" "${prefix}/Library" NO_CMAKE_FIND_ROOT_PATH)
  if(EMSCRIPTEN)
    # A system package would bring the host's /usr/include into the WebAssembly build.
    list(APPEND where NO_DEFAULT_PATH)
  endif()
  find_package(Eigen3 5 QUIET CONFIG ${where})
  find_package(nlohmann_json 3.11 QUIET CONFIG ${where})
endmacro()

find_libraries()
find_program(CONDA NAMES micromamba mamba conda NO_CMAKE_FIND_ROOT_PATH)
if(CONDA AND NOT (Eigen3_FOUND AND nlohmann_json_FOUND))
  message(STATUS "Installing Eigen and nlohmann_json into ${prefix}")
  execute_process(COMMAND "${CONDA}" create --yes --quiet --prefix "${prefix}" --override-channels
                          --channel conda-forge eigen=5.0.1 nlohmann_json=3.12.0)
  find_libraries()
endif()

# Both are headers alone. SOURCE_SUBDIR names no real folder, so that their own builds are left out.
function(fetch_headers name target folder url)
  message(STATUS "Fetching ${name}. If this fails, install micromamba (or ${name}) and try again.")
  FetchContent_Declare(${name} URL ${url} SOURCE_SUBDIR headers-only)
  FetchContent_MakeAvailable(${name})
  add_library(${target} INTERFACE IMPORTED GLOBAL)
  target_include_directories(${target} INTERFACE "${${name}_SOURCE_DIR}/${folder}")
endfunction()

if(NOT Eigen3_FOUND)
  fetch_headers(eigen Eigen3::Eigen . https://gitlab.com/libeigen/eigen/-/archive/5.0.1/eigen-5.0.1.tar.gz)
endif()
if(NOT nlohmann_json_FOUND)
  fetch_headers(json nlohmann_json::nlohmann_json include
                https://github.com/nlohmann/json/releases/download/v3.12.0/json.tar.xz)
endif()
