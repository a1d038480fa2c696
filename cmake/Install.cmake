# What `cmake --install` installs, in the components runtime, mpi, compiler and halide. The layout is
# fixed, since the programs find their files by it, wherever it is moved.

set(INGOT_PACKAGE_FOLDER lib/cmake/Ingot)

# ingot_install(COMPONENT ARGUMENTS...): install(), unless a parent project has no use for it.
function(ingot_install component)
  if(INGOT_INSTALL)
    install(${ARGN} COMPONENT ${component})
    set_property(GLOBAL APPEND PROPERTY INGOT_COMPONENTS ${component})
  endif()
endfunction()

# ingot_install_targets(COMPONENT [EXPORT part] [PRIVATE] TARGETS ... [SEARCH folders...])
#
# find_package(Ingot COMPONENTS part) loads an exported part. PRIVATE programs go to libexec/. SEARCH
# names further folders of shared libraries, relative to lib/.
function(ingot_install_targets component)
  cmake_parse_arguments(PARSE_ARGV 1 arg PRIVATE EXPORT "TARGETS;SEARCH")
  set(programs bin)
  if(arg_PRIVATE)
    set(programs libexec)
  endif()
  list(TRANSFORM arg_SEARCH PREPEND "$ORIGIN/../lib/")
  set_target_properties(${arg_TARGETS} PROPERTIES
    RUNTIME_OUTPUT_DIRECTORY ${INGOT_TREE}/${programs}
    BUILD_WITH_INSTALL_RPATH ON
    INSTALL_RPATH "$ORIGIN/../lib;${arg_SEARCH}"
    INSTALL_RPATH_USE_LINK_PATH ON)
  if(arg_EXPORT)
    set(export EXPORT Ingot-${arg_EXPORT})
  endif()
  ingot_install(${component} TARGETS ${arg_TARGETS} ${export}
    RUNTIME DESTINATION ${programs} COMPONENT ${component}
    LIBRARY DESTINATION lib COMPONENT ${component}
    ARCHIVE DESTINATION lib)
  if(arg_EXPORT)
    ingot_install(${component} ${export} NAMESPACE Ingot:: FILE ${arg_EXPORT}.cmake
      DESTINATION ${INGOT_PACKAGE_FOLDER}/${arg_EXPORT})
  endif()
endfunction()

# Publishes the calling folder's include/ to users of `target`, and mirrors it in the build tree.
function(ingot_public_headers target)
  set(root ${CMAKE_CURRENT_SOURCE_DIR}/include)
  target_include_directories(${target} PUBLIC $<BUILD_INTERFACE:${root}> $<INSTALL_INTERFACE:include>)
  file(GLOB_RECURSE headers CONFIGURE_DEPENDS RELATIVE ${root} ${root}/*)
  foreach(header IN LISTS headers)
    ingot_link_into_tree(${root}/${header} include/${header})
  endforeach()
endfunction()

function(ingot_install_headers component)
  ingot_install(${component} DIRECTORY include/ DESTINATION include)
endfunction()

# ingot_pkg_config(COMPONENT NAME DESCRIPTION LIBRARIES [REQUIRES...]): lib/pkgconfig/NAME.pc.
function(ingot_pkg_config component name description libraries)
  list(JOIN ARGN " " requires)
  set(file ${PROJECT_BINARY_DIR}/lib/pkgconfig/${name}.pc)
  configure_file(${PROJECT_SOURCE_DIR}/cmake/ingot.pc.in ${file} @ONLY)
  ingot_install(${component} FILES ${file} DESTINATION lib/pkgconfig)
endfunction()

include(CMakePackageConfigHelpers)
configure_file(cmake/IngotConfig.cmake.in package/IngotConfig.cmake @ONLY)
write_basic_package_version_file(package/IngotConfigVersion.cmake COMPATIBILITY SameMajorVersion)
ingot_install(runtime
  FILES ${PROJECT_BINARY_DIR}/package/IngotConfig.cmake
        ${PROJECT_BINARY_DIR}/package/IngotConfigVersion.cmake cmake/IngotAddModel.cmake
  DESTINATION ${INGOT_PACKAGE_FOLDER})
ingot_install(runtime DIRECTORY cmake/toolchains DESTINATION ${INGOT_PACKAGE_FOLDER})
