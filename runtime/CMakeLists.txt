# All that a deployed program links: the core, and the optional libraries beside it.

set(THREADS_PREFER_PTHREAD_FLAG ON)
find_package(Threads REQUIRED)

# ingot_runtime_library(NAME SOURCES...): libingot_NAME.a as Ingot::NAME and libingot_NAME.so as
# Ingot::NAME_shared, from one set of objects.
function(ingot_runtime_library name)
  set(target ingot_${name})
  add_library(${target}_objects OBJECT ${ARGN})
  target_include_directories(${target}_objects PRIVATE include ${PROJECT_SOURCE_DIR})
  target_compile_definitions(${target}_objects PRIVATE _GNU_SOURCE _FILE_OFFSET_BITS=64)
  # Lets a program that links with --gc-sections drop what it does not call.
  target_compile_options(${target}_objects PRIVATE -ffunction-sections -fdata-sections)
  set_target_properties(${target}_objects PROPERTIES
    C_VISIBILITY_PRESET hidden CXX_VISIBILITY_PRESET hidden)

  add_library(${target} STATIC $<TARGET_OBJECTS:${target}_objects>)
  add_library(${target}_shared SHARED $<TARGET_OBJECTS:${target}_objects>)
  set_target_properties(${target}_shared PROPERTIES OUTPUT_NAME ${target})
  target_link_options(${target}_shared PRIVATE LINKER:--as-needed LINKER:--gc-sections)
  add_library(Ingot::${name} ALIAS ${target})
  add_library(Ingot::${name}_shared ALIAS ${target}_shared)
endfunction()

ingot_runtime_library(runtime
  core/artifact.c
  core/call.c
  core/context.c
  core/cpu.c
  core/error.c
  core/group.c
  core/library.c
  core/memory.c
  core/pool.c
  core/structs.c
  core/tensor.c
  core/weights.c)
foreach(target ingot_runtime ingot_runtime_shared)
  ingot_public_headers(${target})
  # Generated code may call libm, so programs get it along with the runtime.
  target_link_libraries(${target} PUBLIC m PRIVATE Threads::Threads ${CMAKE_DL_LIBS})
endforeach()

ingot_runtime_library(files
  files/input_file.c
  files/json.c
  files/npy.c
  files/npy_header.c
  files/output_file.c
  files/safetensors_read.c
  files/safetensors_write.c
  files/weights_file.c)
target_link_libraries(ingot_files PUBLIC ingot_runtime)
target_link_libraries(ingot_files_shared PUBLIC ingot_runtime_shared)

# Drivers are opened at run time, so this needs only Khronos's headers.
find_path(INGOT_OPENCL_INCLUDE CL/cl.h REQUIRED)
ingot_runtime_library(gpu
  gpu/cuda/blas.c
  gpu/cuda/driver.c
  gpu/cuda/graphs.c
  gpu/device.c
  gpu/import.c
  gpu/opencl.c
  gpu/run.c
  gpu/session.c)
target_include_directories(ingot_gpu_objects SYSTEM PRIVATE ${INGOT_OPENCL_INCLUDE})
target_link_libraries(ingot_gpu PUBLIC ingot_runtime PRIVATE Threads::Threads ${CMAKE_DL_LIBS})
target_link_libraries(ingot_gpu_shared
  PUBLIC ingot_runtime_shared PRIVATE Threads::Threads ${CMAKE_DL_LIBS})
target_sources(ingot_gpu_shared PRIVATE
  "$<FILTER:$<TARGET_OBJECTS:ingot_runtime_objects>,INCLUDE,/structs[.]c[.]>")

find_package(MPI COMPONENTS C)
if(MPI_C_FOUND)
  ingot_runtime_library(mpi mpi/group.c)
  target_link_libraries(ingot_mpi_objects PRIVATE MPI::MPI_C)
  target_link_libraries(ingot_mpi PUBLIC ingot_runtime PRIVATE MPI::MPI_C)
  target_link_libraries(ingot_mpi_shared PUBLIC ingot_runtime_shared PRIVATE MPI::MPI_C)
  target_sources(ingot_mpi_shared PRIVATE
    "$<FILTER:$<TARGET_OBJECTS:ingot_runtime_objects>,INCLUDE,/structs[.]c[.]>")
endif()

find_package(nlohmann_json 3 REQUIRED)
find_package(PkgConfig REQUIRED)
pkg_check_modules(INGOT_UNICODE REQUIRED IMPORTED_TARGET libpcre2-8>=10.40 libutf8proc)

ingot_runtime_library(text
  text/api.cpp
  text/chat/conversation.cpp
  text/chat/recognize.cpp
  text/chat/skeleton.cpp
  text/files.cpp
  text/format/folder.cpp
  text/format/json.cpp
  text/format/read_components.cpp
  text/format/read_tokenizer.cpp
  text/format/write_tokenizer.cpp
  text/generate/api.cpp
  text/generate/model.cpp
  text/generate/settings.cpp
  text/pipeline/added_tokens.cpp
  text/pipeline/bpe.cpp
  text/pipeline/byte_level.cpp
  text/pipeline/decoder.cpp
  text/pipeline/normalizer.cpp
  text/pipeline/pattern.cpp
  text/pipeline/post_processor.cpp
  text/pipeline/pre_tokenizer.cpp
  text/pipeline/tokenizer.cpp
  text/pipeline/vocabulary.cpp
  text/pipeline/word_piece.cpp
  text/train/merges.cpp
  text/train/train.cpp
  text/unicode.cpp)
target_link_libraries(ingot_text_objects
  PRIVATE nlohmann_json::nlohmann_json PkgConfig::INGOT_UNICODE)
target_link_libraries(ingot_text PUBLIC ingot_files PRIVATE PkgConfig::INGOT_UNICODE)
target_link_libraries(ingot_text_shared PUBLIC ingot_files_shared PRIVATE PkgConfig::INGOT_UNICODE)
# The other shared libraries hide these helpers, so this one has its own copy.
target_sources(ingot_text_shared PRIVATE
  "$<FILTER:$<TARGET_OBJECTS:ingot_runtime_objects>,INCLUDE,/structs[.]c[.]>"
  "$<FILTER:$<TARGET_OBJECTS:ingot_files_objects>,INCLUDE,/(in|out)put_file[.]c[.]>")
target_link_options(ingot_text_shared PRIVATE
  LINKER:--version-script=${CMAKE_CURRENT_SOURCE_DIR}/text/exports.map)

find_package(ZLIB REQUIRED)

ingot_runtime_library(train
  train/csv/csv.cpp
  train/csv/encoding.cpp
  train/csv/header.cpp
  train/csv/numbers.cpp
  train/csv/records.cpp
  train/data/api.cpp
  train/data/arrays.cpp
  train/data/bytes.cpp
  train/data/convert.cpp
  train/data/dataset.cpp
  train/data/loader.cpp
  train/data/split.cpp
  train/trainer/api.cpp
  train/trainer/checkpoint.cpp
  train/trainer/display.cpp
  train/trainer/pass.cpp
  train/trainer/plot.cpp
  train/trainer/run_folder.cpp
  train/trainer/trainer.cpp
  train/trainer/variables.cpp
  train/wording.cpp)
target_link_libraries(ingot_train_objects PRIVATE ZLIB::ZLIB)
target_link_libraries(ingot_train PUBLIC ingot_files PRIVATE Threads::Threads ZLIB::ZLIB)
target_link_libraries(ingot_train_shared
  PUBLIC ingot_files_shared PRIVATE Threads::Threads ZLIB::ZLIB)
# It too has its own copy of hidden helpers, which its version script keeps to itself.
target_sources(ingot_train_shared PRIVATE
  "$<FILTER:$<TARGET_OBJECTS:ingot_runtime_objects>,INCLUDE,/structs[.]c[.]>"
  $<TARGET_OBJECTS:ingot_files_objects>)
target_link_options(ingot_train_shared PRIVATE
  LINKER:--version-script=${CMAKE_CURRENT_SOURCE_DIR}/train/exports.map)
