# The `libraries` component is what find_package(farshore) reads. The `program` component is what tools/package takes.

include(CMakePackageConfigHelpers)
include(GNUInstallDirs)
set(config_folder ${CMAKE_INSTALL_LIBDIR}/cmake/farshore)

# Each module has its own export file, so that a project needs only the libraries of the modules that it asks for.
set(module_needs "")
foreach(module IN LISTS modules)
    install(TARGETS farshore_${module} EXPORT farshore-${module} COMPONENT libraries
        INCLUDES DESTINATION ${CMAKE_INSTALL_INCLUDEDIR})
    install(EXPORT farshore-${module} NAMESPACE farshore:: DESTINATION ${config_folder}/modules COMPONENT libraries)
    install(DIRECTORY include/farshore/${module} DESTINATION ${CMAKE_INSTALL_INCLUDEDIR}/farshore COMPONENT libraries)
    get_target_property(needs farshore_${module} FARSHORE_NEEDS)
    string(APPEND module_needs "    set(${module}_needs ${needs})\n")
endforeach()
string(REPLACE ";" " " module_needs "${module_needs}")
list(JOIN modules " " module_names)

set(config ${PROJECT_BINARY_DIR}/package/farshore-config)
configure_file(${CMAKE_CURRENT_LIST_DIR}/farshore-config.cmake.in ${config}.cmake @ONLY)
write_basic_package_version_file(${config}-version.cmake COMPATIBILITY SameMinorVersion)
install(FILES ${config}.cmake ${config}-version.cmake ${CMAKE_CURRENT_LIST_DIR}/libraries.cmake
    DESTINATION ${config_folder} COMPONENT libraries)
install(FILES LICENSE DESTINATION ${CMAKE_INSTALL_DATADIR}/licenses/farshore COMPONENT libraries)

if(PROJECT_IS_TOP_LEVEL AND TARGET farshore)
    # Unless it is told where to look, it goes on using the libraries that it was linked with.
    if(NOT CMAKE_INSTALL_RPATH)
        set_target_properties(farshore PROPERTIES INSTALL_RPATH_USE_LINK_PATH ON)
    endif()
    # Otherwise CMake pads the built program's search path with empty entries, which mean the current folder.
    set_target_properties(farshore PROPERTIES BUILD_WITH_INSTALL_RPATH ON)
    install(TARGETS farshore COMPONENT program)
    install(DIRECTORY worlds DESTINATION ${CMAKE_INSTALL_DATADIR}/farshore COMPONENT program)
endif()
