# All that a deployed program links: the core, and the optional libraries beside it.

# ingot_runtime_library(NAME SOURCES...): libingot_NAME.a as Ingot::NAME and libingot_NAME.so as
# Ingot::NAME_shared, from one set of objects. Both are installed.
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
  set_target_properties(${target} PROPERTIES EXPORT_NAME ${name})
  add_library(Ingot::${name} ALIAS ${target})
  set(libraries ${target})
  if(NOT CMAKE_SYSTEM_PROCESSOR STREQUAL wasm32)
    # Functions are bound at load, so that a real-time first call never enters the loader.
    target_compile_options(${target}_objects PRIVATE -fno-plt)
    add_library(${target}_shared SHARED $<TARGET_OBJECTS:${target}_objects>)
    set_target_properties(${target}_shared PROPERTIES
      OUTPUT_NAME ${target} EXPORT_NAME ${name}_shared SOVERSION ${PROJECT_VERSION_MAJOR})
    target_link_options(${target}_shared PRIVATE LINKER:--as-needed LINKER:--gc-sections)
    add_library(Ingot::${name}_shared ALIAS ${target}_shared)
    list(APPEND libraries ${target}_shared)
  endif()

  # Open MPI is too large to come with every runtime.
  set(component runtime)
  if(name STREQUAL mpi)
    set(component mpi)
  endif()
  ingot_install_targets(${component} EXPORT ${name} TARGETS ${libraries})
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
ingot_public_headers(ingot_runtime)
ingot_install_headers(runtime)
# Generated code may call libm, so programs get it along with the runtime.
target_link_libraries(ingot_runtime PUBLIC m)

# WebAssembly has no threads, shared libraries or mapped files, so it gets the core alone.
if(CMAKE_SYSTEM_PROCESSOR STREQUAL wasm32)
  # wasi-libc's smaller snprintf can write to stderr, so a module would import files' functions.
  target_link_libraries(ingot_runtime PUBLIC c-printscan-long-double)
  ingot_pkg_config(runtime ingot "Runs compiled models" "-lingot_runtime -lm -lc-printscan-long-double")
  return()
endif()

set(system_libraries pthread ${CMAKE_DL_LIBS})
ingot_public_headers(ingot_runtime_shared)
target_link_libraries(ingot_runtime PRIVATE ${system_libraries})
target_link_libraries(ingot_runtime_shared PUBLIC m PRIVATE ${system_libraries})

# pkg-config gives the static libraries, as Ingot::NAME does, so that a program runs wherever it is.
ingot_pkg_config(runtime ingot "Runs compiled models, and reads their files"
  "-l:libingot_files.a -l:libingot_runtime.a -lm -lpthread -ldl")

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
find_path(INGOT_OPENCL_INCLUDE CL/cl.h)
set(gpu_sources
  gpu/cuda/blas.c
  gpu/cuda/driver.c
  gpu/cuda/graphs.c
  gpu/device.c
  gpu/import.c
  gpu/opencl.c
  gpu/run.c
  gpu/session.c)
if(INGOT_OPENCL_INCLUDE)
  ingot_runtime_library(gpu ${gpu_sources})
  target_include_directories(ingot_gpu_objects SYSTEM PRIVATE ${INGOT_OPENCL_INCLUDE})
  target_link_libraries(ingot_gpu PUBLIC ingot_runtime PRIVATE ${system_libraries})
  target_link_libraries(ingot_gpu_shared PUBLIC ingot_runtime_shared PRIVATE ${system_libraries})
  target_sources(ingot_gpu_shared PRIVATE
    "$<FILTER:$<TARGET_OBJECTS:ingot_runtime_objects>,INCLUDE,/structs[.]c[.]>")
  ingot_pkg_config(runtime ingot-gpu "Runs compiled models on GPUs" -l:libingot_gpu.a ingot)
else()
  ingot_leave_out(Ingot::gpu "OpenCL's headers")
endif()

# When cross-compiling, FindMPI would ask this machine's mpicc.
if(NOT CMAKE_CROSSCOMPILING OR MPI_C_COMPILER)
  find_package(MPI COMPONENTS C)
endif()
if(MPI_C_FOUND)
  ingot_runtime_library(mpi mpi/group.c)
  target_link_libraries(ingot_mpi_objects PRIVATE MPI::MPI_C)
  target_link_libraries(ingot_mpi PUBLIC ingot_runtime PRIVATE MPI::MPI_C)
  ingot_pkg_config(mpi ingot-mpi "Trains on several machines" -l:libingot_mpi.a ingot ompi-c)
  target_link_libraries(ingot_mpi_shared PUBLIC ingot_runtime_shared PRIVATE MPI::MPI_C)
  target_sources(ingot_mpi_shared PRIVATE
    "$<FILTER:$<TARGET_OBJECTS:ingot_runtime_objects>,INCLUDE,/structs[.]c[.]>")
endif()

find_path(INGOT_DLPACK_INCLUDE dlpack/dlpack.h)
if(INGOT_DLPACK_INCLUDE)
  ingot_runtime_library(dlpack dlpack/call.c dlpack/convert.c)
  target_include_directories(ingot_dlpack_objects SYSTEM PRIVATE ${INGOT_DLPACK_INCLUDE})
  target_link_libraries(ingot_dlpack PUBLIC ingot_runtime)
  target_link_libraries(ingot_dlpack_shared PUBLIC ingot_runtime_shared)
  target_sources(ingot_dlpack_shared PRIVATE
    "$<FILTER:$<TARGET_OBJECTS:ingot_runtime_objects>,INCLUDE,/structs[.]c[.]>")
  ingot_pkg_config(runtime ingot-dlpack "Calls compiled models with DLPack tensors"
    -l:libingot_dlpack.a ingot)
else()
  ingot_leave_out(Ingot::dlpack "DLPack's header")
endif()

set(text_sources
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
if(CMAKE_CXX_COMPILER_LOADED)
  find_package(nlohmann_json 3 ${INGOT_NEED})
  find_package(PkgConfig ${INGOT_NEED})
  if(PKG_CONFIG_FOUND)
    pkg_check_modules(INGOT_UNICODE ${INGOT_NEED} IMPORTED_TARGET libpcre2-8>=10.40 libutf8proc)
  endif()
endif()
if(nlohmann_json_FOUND AND TARGET PkgConfig::INGOT_UNICODE)
  ingot_runtime_library(text ${text_sources})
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
  ingot_pkg_config(runtime ingot-text "Tokenizes and generates text"
    "-l:libingot_text.a -lstdc++" ingot libpcre2-8 libutf8proc)
else()
  ingot_leave_out(Ingot::text "a C++ compiler, nlohmann-json, pkg-config, PCRE2 and utf8proc")
endif()

set(train_sources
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
if(CMAKE_CXX_COMPILER_LOADED)
  find_package(ZLIB ${INGOT_NEED})
endif()
if(CMAKE_CXX_COMPILER_LOADED AND ZLIB_FOUND)
  ingot_runtime_library(train ${train_sources})
  target_link_libraries(ingot_train_objects PRIVATE ZLIB::ZLIB)
  target_link_libraries(ingot_train PUBLIC ingot_files PRIVATE pthread ZLIB::ZLIB)
  target_link_libraries(ingot_train_shared PUBLIC ingot_files_shared PRIVATE pthread ZLIB::ZLIB)
  # It too has its own copy of hidden helpers, which its version script keeps to itself.
  target_sources(ingot_train_shared PRIVATE
    "$<FILTER:$<TARGET_OBJECTS:ingot_runtime_objects>,INCLUDE,/structs[.]c[.]>"
    $<TARGET_OBJECTS:ingot_files_objects>)
  target_link_options(ingot_train_shared PRIVATE
    LINKER:--version-script=${CMAKE_CURRENT_SOURCE_DIR}/train/exports.map)
  ingot_pkg_config(runtime ingot-train "Reads data sets, and trains compiled models"
    "-l:libingot_train.a -lstdc++" ingot zlib)
else()
  ingot_leave_out(Ingot::train "a C++ compiler and zlib")
endif()

if(CMAKE_CXX_COMPILER_LOADED)
  ingot_runtime_library(rl
    rl/agent.cpp
    rl/api.cpp
    rl/call.cpp
    rl/classic_control.cpp
    rl/envs.cpp
    rl/group.cpp
    rl/learner.cpp
    rl/replay.cpp)
  target_link_libraries(ingot_rl PUBLIC ingot_files)
  target_link_libraries(ingot_rl_shared PUBLIC ingot_files_shared)
  target_sources(ingot_rl_shared PRIVATE
    "$<FILTER:$<TARGET_OBJECTS:ingot_runtime_objects>,INCLUDE,/structs[.]c[.]>"
    $<TARGET_OBJECTS:ingot_files_objects>)
  target_link_options(ingot_rl_shared PRIVATE
    LINKER:--version-script=${CMAKE_CURRENT_SOURCE_DIR}/rl/exports.map)
  ingot_pkg_config(runtime ingot-rl "Runs and trains agents" "-l:libingot_rl.a -lstdc++" ingot)
else()
  ingot_leave_out(Ingot::rl "a C++ compiler")
endif()
