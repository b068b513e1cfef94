# The options and defaults that a project which includes Farshore does not get.

option(FARSHORE_TESTS "Build the tests" OFF)
option(FARSHORE_BENCHMARKS "Build the benchmarks and their peers" OFF)
option(FARSHORE_SANITIZE "Build with AddressSanitizer and UndefinedBehaviorSanitizer" OFF)
if(FARSHORE_SIMULATION_ONLY AND (FARSHORE_TESTS OR FARSHORE_BENCHMARKS))
    message(FATAL_ERROR "FARSHORE_TESTS and FARSHORE_BENCHMARKS need every module: turn FARSHORE_SIMULATION_ONLY off")
endif()

if(NOT CMAKE_BUILD_TYPE AND NOT CMAKE_CONFIGURATION_TYPES)
    set_property(CACHE CMAKE_BUILD_TYPE PROPERTY VALUE Release)
endif()

# With paths made relative to the source folder, every clone and every build folder shares one set of objects.
find_program(CCACHE_PROGRAM ccache)
if(CCACHE_PROGRAM AND NOT CMAKE_CXX_COMPILER_LAUNCHER)
    set(CMAKE_CXX_COMPILER_LAUNCHER env CCACHE_BASEDIR=${PROJECT_SOURCE_DIR} CCACHE_NOHASHDIR=1 ${CCACHE_PROGRAM})
endif()
