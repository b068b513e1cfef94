cmake_minimum_required(VERSION 3.25)
project(open_files LANGUAGES CXX)

set(MODULES terrain marine flight CACHE STRING "The components to ask for")
find_package(farshore 0.1 REQUIRED COMPONENTS ${MODULES})

add_executable(open_files open_files.cpp)
target_link_libraries(open_files PRIVATE farshore::terrain farshore::marine farshore::flight)
