find_package(nlohmann_json 3 REQUIRED)
find_program(INGOT_PTXAS ptxas HINTS /usr/local/cuda/bin ENV CUDA_HOME PATH_SUFFIXES bin)

ingot_add_test(gpu_test
  SOURCES cuda_test.cpp opencl_test.cpp ptxas_test.cpp runtime_test.cpp
  LIBRARIES ingot_test_cases ingot_test_programs)
target_include_directories(gpu_test SYSTEM PRIVATE ${INGOT_OPENCL_INCLUDE})
target_compile_definitions(gpu_test PRIVATE INGOT_PTXAS="${INGOT_PTXAS}")

if(INGOT_WITH_HALIDE)
  add_executable(gpu_bundle bundle.cpp)
  target_link_libraries(gpu_bundle PRIVATE ingot_test_cases Ingot::halide nlohmann_json::nlohmann_json)
  set_target_properties(gpu_bundle PROPERTIES RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/tests/bin)
endif()
