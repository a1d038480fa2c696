ingot_mlir_library(ingot_compiler REUSE ingot_passes SOURCES
  cache.cpp
  compiler.cpp
  externs.cpp
  first_values.cpp
  gpu.cpp
  keep_entries.cpp
  pipeline.cpp
  target.cpp
  weights_file.cpp
  emit/descriptor.cpp
  emit/embed.cpp
  emit/folder.cpp
  emit/gpu_descriptor.cpp
  emit/header.cpp
  emit/interface.cpp
  emit/jit.cpp
  emit/link.cpp
  emit/native.cpp
  emit/to_llvm.cpp
  interpreter/attention.cpp
  interpreter/elementwise.cpp
  interpreter/evaluate.cpp
  interpreter/externs.cpp
  interpreter/interpreter.cpp
  interpreter/maths.cpp
  interpreter/values.cpp
  interpreter/windows.cpp
  quantize/choose.cpp
  quantize/encode.cpp
  source/depfile.cpp
  source/load.cpp
  support/process.cpp)
target_include_directories(ingot_compiler PRIVATE
  ${PROJECT_SOURCE_DIR}/frontend/dsl/include ${PROJECT_SOURCE_DIR}/frontend/import/include)
target_compile_definitions(ingot_compiler PRIVATE INGOT_LLVM_TOOLS="${LLVM_TOOLS_BINARY_DIR}")
ingot_public_headers(ingot_compiler)
ingot_install_headers(compiler)

# libingot.so: the DSL, the standard library, the importers and the compiler. Its public headers need
# no LLVM.
add_library(ingot_library SHARED)
add_library(Ingot::compiler ALIAS ingot_library)
set_target_properties(ingot_library PROPERTIES
  OUTPUT_NAME ingot EXPORT_NAME compiler SOVERSION ${PROJECT_VERSION_MAJOR}.${PROJECT_VERSION_MINOR})
target_include_directories(ingot_library PUBLIC
  $<BUILD_INTERFACE:${PROJECT_SOURCE_DIR}/frontend/dsl/include>
  $<BUILD_INTERFACE:${PROJECT_SOURCE_DIR}/frontend/import/include>
  $<BUILD_INTERFACE:${PROJECT_SOURCE_DIR}/stdlib/include>
  $<BUILD_INTERFACE:${CMAKE_CURRENT_SOURCE_DIR}/include>)
target_compile_features(ingot_library PUBLIC cxx_std_20)
target_link_libraries(ingot_library
  PUBLIC Ingot::files_shared Ingot::gpu_shared
  PRIVATE ingot_dialects ingot_passes ingot_cpu_emitter ingot_dsl ingot_stdlib ingot_import
          ingot_compiler MLIR LLVM ${CMAKE_DL_LIBS})
# Safetensors are read and written piece by piece, with code that the shared files library keeps to
# itself.
target_sources(ingot_library PRIVATE
  "$<FILTER:$<TARGET_OBJECTS:ingot_files_objects>,INCLUDE,/(input_file|output_file|json|safetensors_.*)[.]c[.]>")
add_dependencies(ingot_library ingot_files_objects)
target_link_options(ingot_library PRIVATE LINKER:--no-undefined)
add_subdirectory(view)

# Runs a user's model in a process of its own.
add_executable(ingot-model-host source/model_host.cpp)
target_include_directories(ingot-model-host PRIVATE ${PROJECT_SOURCE_DIR})
target_link_libraries(ingot-model-host PRIVATE Ingot::compiler ${CMAKE_DL_LIBS})
target_link_options(ingot-model-host PRIVATE LINKER:--export-dynamic-symbol=ingot_npy_read)
ingot_install_targets(compiler PRIVATE TARGETS ingot-model-host)
