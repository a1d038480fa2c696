find_package(Python3 3.10 REQUIRED COMPONENTS Interpreter)

add_test(NAME docs.examples
  COMMAND Python3::Interpreter ${CMAKE_CURRENT_SOURCE_DIR}/run_examples.py
          ${PROJECT_SOURCE_DIR} ${PROJECT_BINARY_DIR} ${CMAKE_CXX_COMPILER} $<BOOL:${INGOT_WITH_HALIDE}>)
add_test(NAME docs.ops
  COMMAND Python3::Interpreter ${CMAKE_CURRENT_SOURCE_DIR}/check_ops.py
          ${PROJECT_SOURCE_DIR} ${PROJECT_BINARY_DIR} ${CMAKE_CXX_COMPILER})
add_test(NAME docs.paths COMMAND Python3::Interpreter ${CMAKE_CURRENT_SOURCE_DIR}/check_paths.py)
set_tests_properties(docs.paths PROPERTIES LABELS deploy)

set(tutorial ${CMAKE_CURRENT_SOURCE_DIR}/follow_tutorial.py ${PROJECT_BINARY_DIR} ${CMAKE_CXX_COMPILER})
ingot_add_numpy_test(docs.tutorial ${tutorial} 1 2 3 4 5)
if(INGOT_WITH_HALIDE)
  ingot_add_numpy_test(docs.tutorial.halide ${tutorial} 6 7)
else()
  ingot_add_skipped_test(docs.tutorial.halide "Ingot was built without Halide")
endif()

ingot_add_test(docs_test SOURCES graph_ops_test.cpp LIBRARIES ingot_test_internals Ingot::compiler)
target_compile_definitions(docs_test PRIVATE INGOT_OPS_PAGE="${PROJECT_SOURCE_DIR}/docs/ops.md")
