cmake_minimum_required(VERSION 3.25)
project(crate LANGUAGES CXX)

find_package(farshore 0.1 REQUIRED COMPONENTS engine)

add_executable(crate crate.cpp)
target_link_libraries(crate PRIVATE farshore::engine)
