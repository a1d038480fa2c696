add_subdirectory(cross)

add_library(ingot_test_internals STATIC internals.cpp)
target_link_libraries(ingot_test_internals PRIVATE ingot_mlir Ingot::compiler)

ingot_add_test(ops_test
  SOURCES harness.cpp ops_test.cpp
          cases/elementwise.cpp cases/fusion.cpp cases/indexing.cpp cases/products.cpp
          cases/reductions.cpp cases/shapes.cpp
  LIBRARIES ingot_test_emulator ingot_test_internals)

ingot_add_test(compiler_test
  SOURCES large_test.cpp maths_test.cpp state_test.cpp values_test.cpp
  LIBRARIES ingot_test_support)
