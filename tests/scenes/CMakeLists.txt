find_package(nlohmann_json REQUIRED)

farshore_tests(scenes farshore::engine nlohmann_json::nlohmann_json)
farshore_tests_run_program(scenes)

# The program's own scenes, without their command lines.
target_include_directories(scenes_tests PRIVATE ${PROJECT_SOURCE_DIR}/apps/farshore)
target_sources(scenes_tests PRIVATE
    "$<FILTER:$<FILTER:$<TARGET_OBJECTS:farshore>,INCLUDE,/scenes/([a-z]+/[a-z_]+|menu)[.]cpp>,EXCLUDE,/command[.]cpp>")
