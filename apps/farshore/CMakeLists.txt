farshore_require(CLI11::CLI11)

file(GLOB_RECURSE sources CONFIGURE_DEPENDS *.cpp)
add_executable(farshore ${sources})
set_target_properties(farshore PROPERTIES RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/bin)
target_include_directories(farshore PRIVATE ${CMAKE_CURRENT_SOURCE_DIR})
target_link_libraries(farshore PRIVATE farshore::engine farshore::marine CLI11::CLI11)

# CLI11's code is compiled once, in cli11.cpp. Parsing a command line needs no optimiser, which would triple the time.
target_compile_definitions(farshore PRIVATE CLI11_COMPILE)
set_source_files_properties(cli11.cpp PROPERTIES COMPILE_OPTIONS -O0)
set_source_files_properties(main.cpp PROPERTIES COMPILE_DEFINITIONS FARSHORE_VERSION="${PROJECT_VERSION}")
