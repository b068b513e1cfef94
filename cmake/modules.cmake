# farshore_require(targets...) imports other people's targets, or stops with advice.
function(farshore_require)
    # The tests link them too. Inside another project they stay out of its way.
    if(PROJECT_IS_TOP_LEVEL)
        set(scope GLOBAL)
    else()
        set(scope "")
    endif()
    foreach(library IN LISTS ARGN)
        farshore_import(${library} ${scope})
        if(NOT TARGET ${library})
            farshore_explain_missing(${library} reason)
            message(FATAL_ERROR "${reason}")
        endif()
    endforeach()
endfunction()

# farshore_module(NAME [PUBLIC targets...] [PRIVATE targets...] [BUILD_ONLY targets...])
#
# Makes farshore::NAME from the sources in the calling folder, and finds the libraries that it names. BUILD_ONLY is for
# private headers and definitions, which users of the installed module need not have. Each module's public headers are
# reached through an include folder of their own, so including a module that is not linked fails to compile.
function(farshore_module name)
    cmake_parse_arguments(PARSE_ARGV 1 arg "" "" "PUBLIC;PRIVATE;BUILD_ONLY")
    set(libraries ${arg_PUBLIC} ${arg_PRIVATE} ${arg_BUILD_ONLY})
    list(FILTER libraries EXCLUDE REGEX "^farshore")
    farshore_require(${libraries})

    set(target farshore_${name})
    file(GLOB_RECURSE sources CONFIGURE_DEPENDS *.cpp)
    add_library(${target} STATIC ${sources})
    add_library(farshore::${name} ALIAS ${target})
    set(needs ${arg_PUBLIC} ${arg_PRIVATE})
    set_target_properties(${target} PROPERTIES EXPORT_NAME ${name} FARSHORE_NEEDS "${needs}")
    # Another project builds only the modules that it links.
    if(NOT PROJECT_IS_TOP_LEVEL AND NOT FARSHORE_INSTALL)
        set_target_properties(${target} PROPERTIES EXCLUDE_FROM_ALL ON)
    endif()

    set(view ${PROJECT_BINARY_DIR}/include/${name})
    file(MAKE_DIRECTORY ${view}/farshore)
    file(CREATE_LINK ${PROJECT_SOURCE_DIR}/include/farshore/${name} ${view}/farshore/${name} SYMBOLIC)
    target_include_directories(${target} PUBLIC $<BUILD_INTERFACE:${view}> PRIVATE ${CMAKE_CURRENT_SOURCE_DIR})
    target_compile_features(${target} PUBLIC cxx_std_20)
    list(TRANSFORM arg_BUILD_ONLY REPLACE ".+" "$<BUILD_INTERFACE:\\0>")
    target_link_libraries(${target} PUBLIC ${arg_PUBLIC} PRIVATE ${arg_PRIVATE} ${arg_BUILD_ONLY})
endfunction()

# farshore_embed(TARGET FUNCTION BASE files...)
#
# Defines `std::string_view farshore::FUNCTION(std::string_view name)` in TARGET. It returns the bytes of the file with
# that path from BASE, or nothing.
function(farshore_embed target function base)
    set(blobs "")
    set(lookups "")
    foreach(file IN LISTS ARGN)
        cmake_path(RELATIVE_PATH file BASE_DIRECTORY ${base} OUTPUT_VARIABLE name)
        string(MAKE_C_IDENTIFIER "farshore_${name}" symbol)
        string(APPEND blobs "asm(R\"(.pushsection .rodata\n${symbol}: .incbin \"${file}\"\n${symbol}_end:\n.popsection)\");\n"
            "extern \"C\" [[gnu::visibility(\"hidden\")]] const char ${symbol}[], ${symbol}_end[];\n")
        string(APPEND lookups "    if (name == \"${name}\") return {${symbol}, ${symbol}_end};\n")
    endforeach()
    set(source ${CMAKE_CURRENT_BINARY_DIR}/${function}.cpp)
    file(CONFIGURE OUTPUT ${source} CONTENT "#include <string_view>\n${blobs}namespace farshore {
std::string_view ${function}(std::string_view name) {\n${lookups}    return {};\n}\n}\n" @ONLY)
    target_sources(${target} PRIVATE ${source})
    set_source_files_properties(${source} PROPERTIES OBJECT_DEPENDS "${ARGN}")
endfunction()
