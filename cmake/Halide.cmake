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
    message(FATAL_ERROR "Halide was not found. Run `pip install --no-deps --target DIR halide==21.0.0` "
                        "and set INGOT_HALIDE_ROOT to DIR/halide, as scripts/build does; or build for "
                        "the CPU alone with -DINGOT_WITH_HALIDE=OFF.")
  endif()
endif()

# Ingot keeps its Halide in folders of its own, where no other program finds it. The wheel's files
# are installed as copies, and the system's as links.
set(files ${header} ${library} ${INGOT_HALIDE_AUTOSCHEDULER})
set(names include/ingot/halide/Halide.h lib/ingot/libHalide.so lib/ingot/libautoschedule_li2018.so)
foreach(file name IN ZIP_LISTS files names)
  ingot_link_into_tree(${file} ${name})
  if(INGOT_HALIDE_VERSION EQUAL 14)
    list(GET INGOT_TREES 0 tree)
    set(file ${tree}/${name})
  endif()
  cmake_path(GET name PARENT_PATH folder)
  ingot_install(halide FILES ${file} DESTINATION ${folder})
endforeach()
file(GLOB licence ${INGOT_HALIDE_ROOT}/../halide-*.dist-info/licenses/LICENSE.txt)
if(licence)
  ingot_install(halide FILES ${licence} DESTINATION share/doc/ingot-halide RENAME Halide-LICENSE.txt)
endif()

add_library(ingot_halide_dependency INTERFACE)
cmake_path(GET header PARENT_PATH folder)
target_include_directories(ingot_halide_dependency SYSTEM INTERFACE ${folder})
target_compile_definitions(ingot_halide_dependency INTERFACE INGOT_HALIDE_VERSION=${INGOT_HALIDE_VERSION})
target_link_libraries(ingot_halide_dependency INTERFACE ${INGOT_TREE}/lib/ingot/libHalide.so)
unset(header)
unset(library)
