# A libFuzzer program for each parser. scripts/fuzz runs fuzz_NAME, and the tests run a short one.
find_package(Python3 REQUIRED COMPONENTS Interpreter)
find_package(Protobuf REQUIRED)
find_library(INGOT_ONNX_SCHEMA onnx_proto REQUIRED)

add_library(ingot_fuzz_support OBJECT support.c)
target_link_libraries(ingot_fuzz_support PUBLIC ingot_files_asan)
target_link_options(ingot_fuzz_support INTERFACE -fsanitize=fuzzer
  LINKER:--wrap=ingot_input_open,--wrap=ingot_input_close,--wrap=ingot_input_release)

# add_fuzzer(PROGRAM LIBRARY...), from the objects among the libraries.
function(add_fuzzer program)
  add_executable(${program} EXCLUDE_FROM_ALL)
  target_link_libraries(${program} PRIVATE ingot_fuzz_support ${ARGN})
  set_target_properties(${program} PROPERTIES RUNTIME_OUTPUT_DIRECTORY ${CMAKE_CURRENT_BINARY_DIR})
endfunction()

# add_fuzz_target(NAME RUNS SOURCES ... LIBRARIES ... [IMPORTER]): fuzz_NAME, and a test of so many runs.
function(add_fuzz_target name runs)
  cmake_parse_arguments(PARSE_ARGV 2 arg IMPORTER "" "SOURCES;LIBRARIES")
  set(objects fuzz_${name}_objects)
  add_library(${objects} OBJECT ${arg_SOURCES})
  target_link_libraries(${objects} PUBLIC ingot_files_asan ${arg_LIBRARIES})
  target_compile_options(${objects} PRIVATE -O0)
  if(arg_IMPORTER)
    # Instrumenting the importers takes minutes, so the test mutates blindly, and runs libingot's.
    target_link_libraries(${objects} PRIVATE ingot_coverage Ingot::compiler)
    list(APPEND objects ingot_fuzz_importing)
    add_fuzzer(fuzz_${name} ${objects} ingot_import_asan Ingot::compiler)
    set(program blind_fuzz_${name})
    add_fuzzer(${program} ${objects} Ingot::compiler)
  else()
    set(program fuzz_${name})
    add_fuzzer(${program} ${objects})
  endif()
  set_target_properties(${program} PROPERTIES EXCLUDE_FROM_ALL OFF)

  add_test(NAME Fuzz.${name} COMMAND ${Python3_EXECUTABLE} ${CMAKE_CURRENT_SOURCE_DIR}/run.py
    ${name} $<TARGET_FILE:${program}> --runs ${runs})
  set_tests_properties(Fuzz.${name} PROPERTIES LABELS deploy)
endfunction()

ingot_sanitized_copy(ingot_import_asan ingot_import EXCLUDE "^hugging_face/|^pretrained"
  USING ingot_asan ingot_coverage protobuf::libprotobuf ${INGOT_ONNX_SCHEMA})
get_target_property(headers ingot_import PRECOMPILE_HEADERS)
target_precompile_headers(ingot_import_asan PRIVATE ${headers})
target_compile_options(ingot_import_asan PRIVATE -fpch-instantiate-templates)

ingot_mlir_library(ingot_fuzz_importing REUSE ingot_passes SOURCES importing.cpp)
target_include_directories(ingot_fuzz_importing PRIVATE
  $<TARGET_PROPERTY:Ingot::compiler,INTERFACE_INCLUDE_DIRECTORIES>)
target_link_libraries(ingot_fuzz_importing INTERFACE MLIR LLVM)

add_fuzz_target(safetensors 20000 SOURCES safetensors.c LIBRARIES ingot_toy_model)
add_fuzz_target(npy 20000 SOURCES npy.c)
add_fuzz_target(idx 2000 SOURCES idx.c LIBRARIES ingot_train_asan)
add_fuzz_target(csv 2000 SOURCES csv.c LIBRARIES ingot_train_asan)
add_fuzz_target(tokenizer 300 SOURCES tokenizer.c LIBRARIES ingot_text_asan)
add_fuzz_target(gguf 300 IMPORTER SOURCES gguf.cpp LIBRARIES ingot_text_asan)
add_fuzz_target(onnx 1000 IMPORTER SOURCES onnx.cpp LIBRARIES protobuf::libprotobuf ${INGOT_ONNX_SCHEMA})
target_compile_definitions(fuzz_onnx_objects PRIVATE ONNX_ML=1 ONNX_NAMESPACE=onnx)
