ingot_add_test(frontend_test
  SOURCES
    calls_test.cpp
    control_errors_test.cpp
    library_errors_test.cpp
    module_test.cpp
    op_errors_test.cpp
    spatial_errors_test.cpp
    types_test.cpp
  LIBRARIES Ingot::compiler)

ingot_add_test(frontend_headers_test SOURCES headers_test.cpp LIBRARIES ingot_test_programs)

add_subdirectory(import)

if(INGOT_WITH_HALIDE)
  ingot_add_test(halide_test
    SOURCES halide/errors_test.cpp halide/ops_test.cpp
    LIBRARIES Ingot::halide ingot_test_support)
endif()
