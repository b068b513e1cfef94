farshore_tests(docs ONE_PROCESS)
target_compile_definitions(docs_tests PRIVATE FARSHORE_SOURCE="${PROJECT_SOURCE_DIR}")

add_library(docs_snippets OBJECT compiled/snippets.cpp)
target_link_libraries(docs_snippets PRIVATE farshore::engine)
