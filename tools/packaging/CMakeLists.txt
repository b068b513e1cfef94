add_executable(cut_libraries cut_libraries.cpp)
if(NOT FARSHORE_TESTS)
    set_target_properties(cut_libraries PROPERTIES EXCLUDE_FROM_ALL ON)
endif()
