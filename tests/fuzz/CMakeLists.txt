find_package(ZLIB REQUIRED)

add_library(fuzz_driver OBJECT driver.cpp)
target_link_libraries(fuzz_driver PRIVATE farshore::core)

add_library(fuzz_targets STATIC targets.cpp
    "$<FILTER:$<FILTER:$<TARGET_OBJECTS:farshore>,INCLUDE,/scenes/[a-z]+/[a-z_]+[.]cpp>,EXCLUDE,/command[.]cpp>")
target_link_libraries(fuzz_targets PUBLIC farshore::engine PRIVATE ZLIB::ZLIB)
target_include_directories(fuzz_targets PUBLIC ${CMAKE_CURRENT_SOURCE_DIR} PRIVATE
    ${PROJECT_SOURCE_DIR}/tests ${PROJECT_SOURCE_DIR}/apps/farshore
    ${PROJECT_SOURCE_DIR}/src/engine ${PROJECT_SOURCE_DIR}/src/terrain)

farshore_tests(fuzz fuzz_targets)
set_property(TARGET fuzz_tests PROPERTY SOURCES fuzz_test.cpp)

if(NOT FARSHORE_FUZZ)
    return()
endif()

# Only these report their coverage, so every other object is the sanitize preset's own.
function(trace_coverage module)
    list(TRANSFORM ARGN REPLACE "(.+)" "${PROJECT_SOURCE_DIR}/src/${module}/\\1.cpp")
    set_property(SOURCE ${ARGN} TARGET_DIRECTORY farshore_${module}
        APPEND PROPERTY COMPILE_OPTIONS -fsanitize-coverage=trace-pc,trace-cmp)
endfunction()
trace_coverage(core json text_file text_table)
trace_coverage(terrain file/read file/sections layers validate)
trace_coverage(marine waves/spectrum waves/spectrum_file
    sailing/boat_file sailing/polar sailing/polar_file sailing/proportions)
trace_coverage(engine recording worlds/control worlds/read_body worlds/read_world)
trace_coverage(io mesh/mesh_bytes model/accessors model/gltf_file model/materials model/node_tree model/primitives
    elevation/elevation elevation/sidecar elevation/formats/ascii_grid elevation/formats/raw elevation/formats/srtm)

# The program is built here only for its scenes' objects, and has nothing to report coverage to.
target_link_options(farshore PRIVATE -Wl,--unresolved-symbols=ignore-all)

file(GLOB folders $ENV{CONDA_PREFIX}/lib/clang/*/lib/linux)
find_library(LIBFUZZER clang_rt.fuzzer-x86_64 HINTS ${folders} REQUIRED)
add_executable(farshore_fuzz)
target_link_libraries(farshore_fuzz PRIVATE fuzz_driver fuzz_targets ${LIBFUZZER})
target_link_options(farshore_fuzz PRIVATE -Wl,--wrap=__sanitizer_cov_trace_pc)
