ingot_add_test(stdlib_test
  SOURCES attention_test.cpp layers_test.cpp random_test.cpp training_test.cpp
  LIBRARIES ingot_test_support)
target_compile_definitions(stdlib_test PRIVATE INGOT_TEST_DATA="${CMAKE_CURRENT_SOURCE_DIR}/data")
