# Finds Halide 21 as its makers' wheel holds it, or else Debian's Halide 14. Their own CMake packages
# need a newer CMake, or another LLVM's.

set(INGOT_HALIDE_ROOT ${PROJECT_BINARY_DIR}/halide/halide CACHE PATH
    "The folder with Halide 21's include/ and lib64/; scripts/build unpacks it here")

if(EXISTS ${INGOT_HALIDE_ROOT}/include/Halide.h)
  set(INGOT_HALIDE_VERSION 21)
  set(header ${INGOT_HALIDE_ROOT}/include/Halide.h)
  set(library ${INGOT_HALIDE_ROOT}/lib64/libHalide.so)
  set(INGOT_HALIDE_AUTOSCHEDULER ${INGOT_HALIDE_ROOT}/lib64/libautoschedule_li2018.so)
else()
  set(INGOT_HALIDE_VERSION 14)
  find_file(header halide14/Halide.h NO_CACHE)
  find_library(library Halide14 NO_CACHE)
  find_library(INGOT_HALIDE_AUTOSCHEDULER autoschedule_li2018 PATH_SUFFIXES halide14 NO_CACHE)
  if(NOT header OR NOT library OR NOT INGOT_HALIDE_AUTOSCHEDULER)
    message(FATAL_ERROR "Halide was not found. Run scripts/build, which installs it; or build for "
                        "the CPU alone with -DINGOT_WITH_HALIDE=OFF.")
  endif()
endif()

# `ingot compile` looks for all that a model may include or link in these two folders.
file(MAKE_DIRECTORY ${PROJECT_BINARY_DIR}/include ${PROJECT_BINARY_DIR}/lib)
file(CONFIGURE OUTPUT ${PROJECT_BINARY_DIR}/include/Halide.h CONTENT [[
// Halide's own header, without its warnings.
#pragma GCC system_header
#include "@header@"
]] @ONLY)
file(CREATE_LINK ${library} ${PROJECT_BINARY_DIR}/lib/libHalide.so SYMBOLIC)
file(CREATE_LINK ${INGOT_HALIDE_AUTOSCHEDULER} ${PROJECT_BINARY_DIR}/lib/libautoschedule_li2018.so SYMBOLIC)

add_library(ingot_halide_dependency INTERFACE)
cmake_path(GET header PARENT_PATH folder)
target_include_directories(ingot_halide_dependency SYSTEM INTERFACE ${folder})
target_compile_definitions(ingot_halide_dependency INTERFACE INGOT_HALIDE_VERSION=${INGOT_HALIDE_VERSION})
target_link_libraries(ingot_halide_dependency INTERFACE ${library})
unset(header)
unset(library)
