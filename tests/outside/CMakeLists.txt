# `check`, in this folder, builds these as projects of their own. Here they meet our warnings and the linter.
if(NOT FARSHORE_SANITIZE)
    add_library(outside_programs OBJECT simulation/open_files.cpp ${PROJECT_SOURCE_DIR}/examples/crate/crate.cpp)
    target_link_libraries(outside_programs PRIVATE farshore::engine)
endif()
