# `cpack` makes a .deb and a .tar.gz of each component. The archives unpack into one folder.

get_property(CPACK_COMPONENTS_ALL GLOBAL PROPERTY INGOT_COMPONENTS)
list(REMOVE_DUPLICATES CPACK_COMPONENTS_ALL)

set(CPACK_GENERATOR TGZ)
find_program(INGOT_SHLIBDEPS dpkg-shlibdeps)
if(INGOT_SHLIBDEPS AND NOT CMAKE_CROSSCOMPILING)
  list(APPEND CPACK_GENERATOR DEB)
endif()
set(CPACK_SOURCE_GENERATOR "")
set(CPACK_VERBATIM_VARIABLES ON)
set(CPACK_PACKAGE_NAME ingot)
set(CPACK_PACKAGE_CONTACT "The Ingot developers" CACHE STRING "The packages' maintainer")
set(CPACK_PACKAGE_DIRECTORY ${PROJECT_BINARY_DIR}/packages)
set(CPACK_PACKAGE_FILE_NAME ingot-${PROJECT_VERSION}-${CMAKE_SYSTEM_PROCESSOR})
set(CPACK_STRIP_FILES ON)

set(CPACK_ARCHIVE_COMPONENT_INSTALL ON)
set(CPACK_PROJECT_CONFIG_FILE ${CMAKE_CURRENT_LIST_DIR}/PackageKind.cmake)
foreach(component IN LISTS CPACK_COMPONENTS_ALL)
  string(TOUPPER ${component} upper)
  set(CPACK_ARCHIVE_${upper}_FILE_NAME ingot-${component}-${PROJECT_VERSION}-${CMAKE_SYSTEM_PROCESSOR})
endforeach()

set(CPACK_DEB_COMPONENT_INSTALL ON)
set(CPACK_DEBIAN_FILE_NAME DEB-DEFAULT)
set(CPACK_DEBIAN_PACKAGE_SHLIBDEPS ON)
set(CPACK_DEBIAN_PACKAGE_SHLIBDEPS_PRIVATE_DIRS ${PROJECT_BINARY_DIR}/lib ${PROJECT_BINARY_DIR}/lib/ingot)
set(same_version "(= ${PROJECT_VERSION})")

set(CPACK_COMPONENT_RUNTIME_DESCRIPTION
    "The libraries that a compiled model links, their headers, and ingot-run.")
set(CPACK_DEBIAN_RUNTIME_PACKAGE_SUGGESTS
    "libdlpack-dev, libpcre2-dev, libutf8proc-dev, zlib1g-dev, ocl-icd-libopencl1")

set(CPACK_COMPONENT_MPI_DESCRIPTION "Training on several machines.")
set(CPACK_DEBIAN_MPI_PACKAGE_DEPENDS "ingot-runtime ${same_version}")
set(CPACK_DEBIAN_MPI_PACKAGE_RECOMMENDS openmpi-bin)

# It runs these programs, besides linking the libraries that dpkg-shlibdeps finds.
set(CPACK_COMPONENT_COMPILER_DESCRIPTION "The compiler for CPUs, and the headers for writing models.")
string(JOIN ", " CPACK_DEBIAN_COMPILER_PACKAGE_DEPENDS
  "ingot-runtime ${same_version}" "g++ (>= 4:12)" lld-${LLVM_VERSION_MAJOR} llvm-${LLVM_VERSION_MAJOR})
set(CPACK_DEBIAN_COMPILER_PACKAGE_RECOMMENDS
    "ingot-halide ${same_version}, clang-${LLVM_VERSION_MAJOR}, graphviz")

set(CPACK_COMPONENT_HALIDE_DESCRIPTION "Compiling for GPUs, and ops that are written in Halide.")
set(CPACK_DEBIAN_HALIDE_PACKAGE_DEPENDS "ingot-compiler ${same_version}")
if(INGOT_HALIDE_VERSION EQUAL 14)
  string(APPEND CPACK_DEBIAN_HALIDE_PACKAGE_DEPENDS ", libhalide14-0-dev")
endif()

include(CPack)
