include(NumPy.cmake)

add_library(ingot_test_support STATIC arrays.cpp backends.cpp call_of.c gpu.cpp guards.cpp)
target_include_directories(ingot_test_support PUBLIC ${PROJECT_SOURCE_DIR})
target_link_libraries(ingot_test_support PUBLIC Ingot::compiler GTest::gtest PRIVATE Ingot::files)
target_compile_definitions(ingot_test_support PUBLIC
  INGOT_WITH_HALIDE=$<BOOL:${INGOT_WITH_HALIDE}>
  INGOT_EMULATED_CUDA="${PROJECT_BINARY_DIR}/tests/cuda/driver/libcuda.so.1"
  INGOT_EMULATED_BLAS="${PROJECT_BINARY_DIR}/tests/cuda/blas/libcublasLt.so.13")
if(TARGET ingot_test_libcublaslt)
  add_dependencies(ingot_test_support ingot_test_libcublaslt)
endif()
if(INGOT_WITH_HALIDE)
  add_dependencies(ingot_test_support ingot-halide)
endif()
