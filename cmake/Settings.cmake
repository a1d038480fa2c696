# Compiler settings and helpers that every folder shares.

# The compiler and the tests need every library. Otherwise each is built if what it needs is there.
if(INGOT_BUILD_COMPILER OR INGOT_BUILD_TESTS)
  set(INGOT_NEED REQUIRED)
else()
  set(INGOT_NEED QUIET)
  # Where a toolchain file names no C++ compiler, this would find the wrong machine's.
  if(NOT CMAKE_CROSSCOMPILING)
    include(CheckLanguage)
    check_language(CXX)
  endif()
endif()
if(INGOT_NEED STREQUAL REQUIRED OR CMAKE_CXX_COMPILER)
  enable_language(CXX)
endif()

if(PROJECT_IS_TOP_LEVEL AND NOT CMAKE_BUILD_TYPE AND NOT CMAKE_CONFIGURATION_TYPES)
  set(CMAKE_BUILD_TYPE Release CACHE STRING "The type of the build" FORCE)
endif()
# A parent project builds only what it uses.
if(NOT PROJECT_IS_TOP_LEVEL AND NOT INGOT_INSTALL)
  set_property(DIRECTORY PROPERTY EXCLUDE_FROM_ALL ON)
endif()

set(CMAKE_C_STANDARD 11)
set(CMAKE_CXX_STANDARD 20)
set(CMAKE_CXX_STANDARD_REQUIRED ON)
set(CMAKE_CXX_EXTENSIONS OFF)
if(NOT CMAKE_SYSTEM_PROCESSOR STREQUAL wasm32)
  set(CMAKE_POSITION_INDEPENDENT_CODE ON)
endif()

# The build tree has the layout of an installation, so the tools find their files in one way.
if(CMAKE_CONFIGURATION_TYPES)
  set(INGOT_TREE ${PROJECT_BINARY_DIR}/$<CONFIG>)
  list(TRANSFORM CMAKE_CONFIGURATION_TYPES PREPEND ${PROJECT_BINARY_DIR}/ OUTPUT_VARIABLE INGOT_TREES)
else()
  set(INGOT_TREE ${PROJECT_BINARY_DIR})
  set(INGOT_TREES ${PROJECT_BINARY_DIR})
endif()
set(CMAKE_RUNTIME_OUTPUT_DIRECTORY ${INGOT_TREE}/bin)
set(CMAKE_LIBRARY_OUTPUT_DIRECTORY ${INGOT_TREE}/lib)
set(CMAKE_ARCHIVE_OUTPUT_DIRECTORY ${INGOT_TREE}/lib)

# A parent project's choices of these would break that layout, or libingot.
foreach(type IN LISTS CMAKE_BUILD_TYPE CMAKE_CONFIGURATION_TYPES)
  string(TOUPPER ${type} type)
  set(CMAKE_${type}_POSTFIX "")
  foreach(kind RUNTIME LIBRARY ARCHIVE)
    unset(CMAKE_${kind}_OUTPUT_DIRECTORY_${type})
  endforeach()
endforeach()
if(CMAKE_CXX_VISIBILITY_PRESET)
  set(CMAKE_CXX_VISIBILITY_PRESET default)
endif()
set(CMAKE_VISIBILITY_INLINES_HIDDEN OFF)
set(CMAKE_UNITY_BUILD OFF)

# Assertions stay on: they guard the compiler's invariants and cost little.
set(CMAKE_C_FLAGS_RELEASE -O2)
set(CMAKE_CXX_FLAGS_RELEASE -O2)

add_compile_options(-Wall -Wextra -Wno-unused-parameter -Wno-missing-field-initializers)
if(INGOT_WERROR)
  add_compile_options(-Werror)
endif()

# CMake would mark precompiled headers as system headers, which hides them from the linter.
set(CMAKE_PCH_PROLOGUE "")

# A parent project keeps its own linker, which its link-time optimisation may need.
if(PROJECT_IS_TOP_LEVEL AND NOT CMAKE_CROSSCOMPILING)
  include(CheckLinkerFlag)
  check_linker_flag(C -fuse-ld=lld INGOT_HAVE_LLD)
  if(INGOT_HAVE_LLD)
    add_link_options(-fuse-ld=lld)
  endif()
endif()

find_program(INGOT_CCACHE ccache)
if(INGOT_CCACHE AND NOT CMAKE_CXX_COMPILER_LAUNCHER)
  # Without this sloppiness ccache passes over every file that uses a precompiled header.
  set(CMAKE_CXX_COMPILER_LAUNCHER
      env CCACHE_SLOPPINESS=pch_defines,time_macros,include_file_mtime,include_file_ctime
      ${INGOT_CCACHE})
  set(CMAKE_C_COMPILER_LAUNCHER ${INGOT_CCACHE})
  add_compile_options("$<$<COMPILE_LANG_AND_ID:CXX,Clang>:SHELL:-Xclang -fno-pch-timestamp>")
endif()

# Makes `name`, in the build tree, a link to `file`.
function(ingot_link_into_tree file name)
  cmake_path(GET name PARENT_PATH folder)
  foreach(tree IN LISTS INGOT_TREES)
    file(MAKE_DIRECTORY ${tree}/${folder})
    file(CREATE_LINK ${file} ${tree}/${name} SYMBOLIC)
  endforeach()
endfunction()

# Says why an optional part is not built, or fails where it is needed.
function(ingot_leave_out part needs)
  if(INGOT_NEED STREQUAL REQUIRED)
    message(FATAL_ERROR "${part} needs ${needs}")
  endif()
  message(STATUS "Leaving out ${part}, which needs ${needs}")
endfunction()
