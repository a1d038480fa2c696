if(TARGET Ingot::gpu AND TARGET Ingot::text AND TARGET Ingot::train)
  find_package(CLI11 2.1 ${INGOT_NEED})
  find_package(nlohmann_json 3 REQUIRED)
  set(has_dependencies ${CLI11_FOUND})
else()
  set(has_dependencies FALSE)
endif()
if(NOT has_dependencies)
  ingot_leave_out(ingot-run "CLI11, and the GPU, text and training libraries")
  return()
endif()

# The commands that need only the runtime, which `ingot` and `ingot-run` share.
add_library(ingot_commands STATIC
  bench.cpp
  cli.cpp
  commands.cpp
  generate.cpp
  inspect.cpp
  invocation.cpp
  limits.cpp
  model_folder.cpp
  perplexity.cpp
  profile.cpp
  ranks.cpp
  run.cpp
  text.cpp
  tokenize.cpp
  train.cpp
  train_data.cpp
  train_flags.cpp
  workload.cpp)
# It measures the processor, whatever the type of the build.
set_source_files_properties(limits.cpp PROPERTIES COMPILE_OPTIONS "-O2;-ffp-contract=fast")
target_include_directories(ingot_commands PUBLIC ${PROJECT_SOURCE_DIR})
target_compile_definitions(ingot_commands PRIVATE INGOT_VERSION="${PROJECT_VERSION}")
target_link_libraries(ingot_commands
  PUBLIC CLI11::CLI11 Ingot::gpu Ingot::text Ingot::train
  PRIVATE nlohmann_json::nlohmann_json)

if(TARGET ingot_mpi_shared)
  add_dependencies(ingot_commands ingot_mpi_shared)
endif()

add_executable(ingot-run ingot_run.cpp)
target_link_libraries(ingot-run PRIVATE ingot_commands)
ingot_install_targets(runtime TARGETS ingot-run)

if(INGOT_BUILD_COMPILER)
  add_subdirectory(compiler)
endif()
