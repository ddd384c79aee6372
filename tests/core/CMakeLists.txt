include(FetchContent)
include(GoogleTest)

set(INSTALL_GTEST OFF)
set(BUILD_GMOCK OFF)
FetchContent_Declare(GTest URL https://github.com/google/googletest/archive/refs/tags/v1.17.0.tar.gz
                     FIND_PACKAGE_ARGS 1.12 CONFIG)
FetchContent_MakeAvailable(GTest)

file(GLOB test_sources CONFIGURE_DEPENDS *.cpp)
add_executable(core_tests ${test_sources})
target_link_libraries(core_tests PRIVATE core GTest::gtest_main)
# The time goes into the core, and the tests compile several times faster like this.
target_compile_options(core_tests PRIVATE -O0)
gtest_discover_tests(core_tests DISCOVERY_MODE PRE_TEST)
