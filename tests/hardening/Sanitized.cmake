# Copies of the project's libraries under sanitizers, which the hardening tests and the fuzzers share.

# ingot_sanitizer(NAME FLAG...): the interface library ingot_NAME, which applies the flags.
function(ingot_sanitizer name)
  add_library(ingot_${name} INTERFACE)
  target_compile_options(ingot_${name} INTERFACE ${ARGN} -gline-tables-only -fno-omit-frame-pointer)
  target_link_options(ingot_${name} INTERFACE ${ARGN})
endfunction()

ingot_sanitizer(tsan -fsanitize=thread)
ingot_sanitizer(asan -fsanitize=address,undefined,float-cast-overflow -fno-sanitize-recover=all)
target_compile_options(ingot_asan INTERFACE
  -fsanitize-ignorelist=${CMAKE_CURRENT_LIST_DIR}/not_ours.txt)
target_compile_definitions(ingot_asan INTERFACE _GLIBCXX_ASSERTIONS)

# What guides a fuzzer.
add_library(ingot_coverage INTERFACE)
target_compile_options(ingot_coverage INTERFACE -fsanitize=fuzzer-no-link
  -fsanitize-coverage-ignorelist=${CMAKE_CURRENT_LIST_DIR}/not_ours.txt)

# ingot_sanitized_copy(NAME ORIGINAL [EXCLUDE regex] USING library...): a static library of the
# sources of the target ORIGINAL. It is built only if something needs it, and is not linted again.
function(ingot_sanitized_copy name original)
  cmake_parse_arguments(PARSE_ARGV 2 arg "" EXCLUDE USING)
  get_target_property(folder ${original} SOURCE_DIR)
  get_target_property(sources ${original} SOURCES)
  if(arg_EXCLUDE)
    list(FILTER sources EXCLUDE REGEX ${arg_EXCLUDE})
  endif()
  list(TRANSFORM sources PREPEND ${folder}/ REGEX "^[^/]")
  add_library(${name} STATIC EXCLUDE_FROM_ALL ${sources})
  target_include_directories(${name} PUBLIC $<TARGET_PROPERTY:${original},INCLUDE_DIRECTORIES>)
  target_compile_definitions(${name} PUBLIC $<TARGET_PROPERTY:${original},COMPILE_DEFINITIONS>)
  target_compile_options(${name} PRIVATE $<IF:$<COMPILE_LANGUAGE:C>,-O1,-O0>)
  target_link_libraries(${name} PRIVATE ${arg_USING})
  set_target_properties(${name} PROPERTIES
    EXPORT_COMPILE_COMMANDS OFF ARCHIVE_OUTPUT_DIRECTORY ${CMAKE_CURRENT_BINARY_DIR})
endfunction()

find_package(ZLIB REQUIRED)
find_package(PkgConfig REQUIRED)
pkg_check_modules(INGOT_SANITIZED_UNICODE REQUIRED IMPORTED_TARGET libpcre2-8 libutf8proc)

# ingot_LIBRARY_asan and ingot_LIBRARY_tsan.
foreach(sanitizer asan tsan)
  set(flags ingot_${sanitizer})
  if(sanitizer STREQUAL asan)
    list(APPEND flags ingot_coverage)
  endif()
  foreach(library runtime files dlpack gpu rl text train)
    ingot_sanitized_copy(ingot_${library}_${sanitizer} ingot_${library}_objects USING ${flags})
  endforeach()
  if(TARGET Ingot::mpi)
    ingot_sanitized_copy(ingot_mpi_${sanitizer} ingot_mpi_objects USING ${flags})
  endif()
  target_link_libraries(ingot_runtime_${sanitizer} PUBLIC ingot_${sanitizer} m ${CMAKE_DL_LIBS})
  target_link_libraries(ingot_files_${sanitizer} PUBLIC ingot_runtime_${sanitizer})
  target_link_libraries(ingot_text_${sanitizer}
    PUBLIC ingot_files_${sanitizer} PRIVATE PkgConfig::INGOT_SANITIZED_UNICODE)
  target_link_libraries(ingot_train_${sanitizer} PUBLIC ingot_files_${sanitizer} PRIVATE ZLIB::ZLIB)
  foreach(library rl text train)
    target_precompile_headers(ingot_${library}_${sanitizer} PRIVATE
      <algorithm> <array> <cmath> <functional> <map> <memory> <optional> <set> <span> <stdexcept>
      <string> <unordered_map> <variant> <vector>)
    target_compile_options(ingot_${library}_${sanitizer} PRIVATE -fpch-instantiate-templates)
  endforeach()
endforeach()
