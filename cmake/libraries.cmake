# Finds other people's libraries, both for Farshore's build and for projects that use it once it is installed.

# farshore_import(TARGET [GLOBAL])
#
# Defines TARGET, which is PACKAGE::NAME, if it can be found. One that the calling project already has is left alone.
function(farshore_import target)
    if(TARGET ${target})
        return()
    endif()
    string(REGEX REPLACE "::.*" "" package ${target})

    if(package STREQUAL "wgpu")
        # It ships no CMake package, and its library has no SONAME.
        farshore_import_files(${target} wgpu_native wgpu.h webgpu ${ARGN})
        if(TARGET ${target})
            set_target_properties(${target} PROPERTIES IMPORTED_NO_SONAME ON)
        endif()
    elseif(package MATCHES "^(imgui|implot)$")
        # Their CMake packages would also link the back ends' SDL2 and GLFW.
        farshore_import_files(${target} ${package} ${package}.h ${package} ${ARGN})
    elseif(package MATCHES "^(PNG|Threads|ZLIB)$")
        find_package(${package} MODULE QUIET ${ARGN})
    else()
        find_package(${package} CONFIG QUIET ${ARGN})
    endif()

    if(package STREQUAL "Jolt" AND TARGET ${target})
        # The package's own definitions follow our build type, but they must match how conda-forge built the library.
        set(definitions SHARED_LIBRARY NO_DEBUG CROSS_PLATFORM_DETERMINISTIC OBJECT_STREAM
            USE_AVX2 USE_AVX USE_SSE4_1 USE_SSE4_2 USE_LZCNT USE_TZCNT USE_F16C)
        list(TRANSFORM definitions PREPEND JPH_)
        set_target_properties(${target} PROPERTIES INTERFACE_COMPILE_DEFINITIONS "${definitions}")
    endif()
endfunction()

function(farshore_import_files target library header header_folder)
    find_library(${library}_LIBRARY ${library})
    find_path(${library}_INCLUDE_DIR ${header} PATH_SUFFIXES ${header_folder})
    mark_as_advanced(${library}_LIBRARY ${library}_INCLUDE_DIR)
    if(${library}_LIBRARY AND ${library}_INCLUDE_DIR)
        add_library(${target} SHARED IMPORTED ${ARGN})
        set_target_properties(${target} PROPERTIES
            IMPORTED_LOCATION "${${library}_LIBRARY}" INTERFACE_INCLUDE_DIRECTORIES "${${library}_INCLUDE_DIR}")
    endif()
endfunction()

function(farshore_explain_missing target result)
    set(${result} "Farshore needs ${target}, which was not found. Configure a fresh build folder through Farshore's \
tools/env, which provides every library, or add the library's prefix to CMAKE_PREFIX_PATH." PARENT_SCOPE)
endfunction()
