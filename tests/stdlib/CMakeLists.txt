ingot_add_test(stdlib_test
  SOURCES attention_test.cpp layers_test.cpp random_test.cpp training_test.cpp
  LIBRARIES ingot_test_support)
target_compile_definitions(stdlib_test PRIVATE INGOT_TEST_DATA="${CMAKE_CURRENT_SOURCE_DIR}/data")

ingot_add_test(optim_test LABELS training
  SOURCES optimizer_test.cpp precision_test.cpp schedule_test.cpp
  LIBRARIES ingot_test_support)
target_compile_definitions(optim_test PRIVATE INGOT_TEST_DATA="${CMAKE_CURRENT_SOURCE_DIR}/data")

ingot_add_test(objectives_test LABELS training
  SOURCES descent.cpp losses_test.cpp metrics_test.cpp models_test.cpp
  LIBRARIES ingot_test_support)
target_compile_definitions(objectives_test PRIVATE INGOT_TEST_DATA="${CMAKE_CURRENT_SOURCE_DIR}/data")
