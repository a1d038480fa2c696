# Finds LLVM and MLIR 22, and defines the helpers for code that includes their headers.

find_package(MLIR 22.1 REQUIRED CONFIG HINTS /usr/lib/llvm-22/lib/cmake/mlir)
find_program(INGOT_MLIR_TBLGEN mlir-tblgen HINTS ${LLVM_TOOLS_BINARY_DIR} REQUIRED)

add_library(ingot_mlir INTERFACE)
target_include_directories(ingot_mlir SYSTEM INTERFACE
  ${LLVM_INCLUDE_DIRS} ${MLIR_INCLUDE_DIRS} ${PROJECT_BINARY_DIR}/generated)
target_include_directories(ingot_mlir INTERFACE
  ${PROJECT_SOURCE_DIR} ${PROJECT_SOURCE_DIR}/runtime/include)
target_link_libraries(ingot_mlir INTERFACE MLIR LLVM)

add_custom_target(ingot_generated)

# ingot_tablegen(TD OUTPUT FLAGS...): writes generated/<this folder>/OUTPUT.
function(ingot_tablegen td output)
  file(RELATIVE_PATH folder ${PROJECT_SOURCE_DIR} ${CMAKE_CURRENT_SOURCE_DIR})
  set(path ${PROJECT_BINARY_DIR}/generated/${folder}/${output})
  cmake_path(GET path PARENT_PATH parent)
  file(MAKE_DIRECTORY ${parent})
  list(TRANSFORM MLIR_INCLUDE_DIRS PREPEND -I OUTPUT_VARIABLE includes)
  add_custom_command(
    OUTPUT ${path}
    COMMAND ${INGOT_MLIR_TBLGEN} ${ARGN} -I${PROJECT_SOURCE_DIR} ${includes}
            ${CMAKE_CURRENT_SOURCE_DIR}/${td} -o ${path} -d ${path}.d --write-if-changed
    DEPENDS ${td}
    DEPFILE ${path}.d
    VERBATIM)
  string(MAKE_C_IDENTIFIER ingot_${folder}_${output} target)
  add_custom_target(${target} DEPENDS ${path})
  add_dependencies(ingot_generated ${target})
endfunction()

# ingot_mlir_library(NAME PCH HEADER|REUSE TARGET SOURCES ...): a part of libingot that uses MLIR.
function(ingot_mlir_library name)
  cmake_parse_arguments(PARSE_ARGV 1 arg "" "PCH;REUSE" "SOURCES")
  add_library(${name} OBJECT ${arg_SOURCES})
  target_link_libraries(${name} PRIVATE ingot_mlir)
  add_dependencies(${name} ingot_generated)
  if(arg_PCH)
    target_precompile_headers(${name} PRIVATE ${arg_PCH})
  else()
    target_precompile_headers(${name} REUSE_FROM ${arg_REUSE})
  endif()
endfunction()
