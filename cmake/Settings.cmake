# Compiler settings and helpers that every folder shares.

set(CMAKE_C_STANDARD 11)
set(CMAKE_CXX_STANDARD 20)
set(CMAKE_CXX_STANDARD_REQUIRED ON)
set(CMAKE_CXX_EXTENSIONS OFF)
set(CMAKE_POSITION_INDEPENDENT_CODE ON)

# The build tree has the layout of an installation, so the tools find their files in one way.
set(CMAKE_RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/bin)
set(CMAKE_LIBRARY_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/lib)
set(CMAKE_ARCHIVE_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/lib)

# Assertions stay on: they guard the compiler's invariants and cost little.
set(CMAKE_C_FLAGS_RELEASE -O2)
set(CMAKE_CXX_FLAGS_RELEASE -O2)

add_compile_options(-Wall -Wextra -Wno-unused-parameter -Wno-missing-field-initializers)
if(INGOT_WERROR)
  add_compile_options(-Werror)
endif()

# CMake would mark precompiled headers as system headers, which hides them from the linter.
set(CMAKE_PCH_PROLOGUE "")

include(CheckLinkerFlag)
check_linker_flag(CXX -fuse-ld=lld INGOT_HAVE_LLD)
if(INGOT_HAVE_LLD)
  add_link_options(-fuse-ld=lld)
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

# Publishes the calling folder's include/ to users of `target`, and mirrors it in the build tree.
function(ingot_public_headers target)
  set(root ${CMAKE_CURRENT_SOURCE_DIR}/include)
  target_include_directories(${target} PUBLIC $<BUILD_INTERFACE:${root}>)
  file(GLOB_RECURSE headers CONFIGURE_DEPENDS RELATIVE ${root} ${root}/*)
  foreach(header IN LISTS headers)
    cmake_path(GET header PARENT_PATH folder)
    file(MAKE_DIRECTORY ${PROJECT_BINARY_DIR}/include/${folder})
    file(CREATE_LINK ${root}/${header} ${PROJECT_BINARY_DIR}/include/${header} SYMBOLIC)
  endforeach()
endfunction()
