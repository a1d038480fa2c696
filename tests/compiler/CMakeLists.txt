find_package(nlohmann_json 3 REQUIRED)

add_subdirectory(cross)

add_library(ingot_test_internals STATIC internals.cpp)
target_link_libraries(ingot_test_internals PRIVATE ingot_mlir Ingot::compiler)

add_subdirectory(random)

set(cases
  cases/attention.cpp cases/c_functions.cpp cases/collectives.cpp cases/control.cpp
  cases/elementwise.cpp cases/fusion.cpp cases/indexing.cpp cases/maths.cpp cases/networks.cpp
  cases/ordering.cpp cases/products.cpp cases/random.cpp cases/reductions.cpp cases/shapes.cpp
  cases/slicing.cpp cases/spatial.cpp cases/types.cpp)
set_source_files_properties(${cases} PROPERTIES COMPILE_OPTIONS -O0)
add_library(ingot_test_cases OBJECT harness.cpp ${cases})
target_link_libraries(ingot_test_cases PUBLIC ingot_test_support ingot_test_internals)

ingot_add_test(ops_test OPTIMIZED DEPLOY Ops_*.aarch64:Ops_*.wasm32
  SOURCES ops_test.cpp LIBRARIES ingot_test_cases ingot_test_emulator)
ingot_add_test(gpu_ops_test SOURCES gpu_ops_test.cpp LIBRARIES ingot_test_cases)

ingot_add_test(compiler_test
  SOURCES numpy_test.cpp state_test.cpp values_test.cpp control_test.cpp numerics_test.cpp
          spatial_test.cpp transforms_test.cpp storage_test.cpp integer_product_test.cpp
  LIBRARIES ingot_test_support ingot_test_emulator nlohmann_json::nlohmann_json)
# These go through millions of numbers themselves.
ingot_add_test(sweeps_test OPTIMIZED
  SOURCES distributions_test.cpp large_test.cpp maths_test.cpp winograd_gradient_test.cpp
  LIBRARIES ingot_test_support ingot_test_emulator)
target_compile_definitions(compiler_test PRIVATE INGOT_TEST_DATA="${CMAKE_CURRENT_SOURCE_DIR}/data")
