ingot_add_lit_tests(dialects)

ingot_add_test(dialects_test
  SOURCES kernel/indices_test.cpp size/bounds_test.cpp size/size_test.cpp
  LIBRARIES ingot_mlir Ingot::compiler)
