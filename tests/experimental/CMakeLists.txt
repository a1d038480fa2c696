ingot_add_model(experimental_layers layers.cpp)
ingot_add_numpy_test(experimental.transcriptions LABEL experimental
  ${CMAKE_CURRENT_SOURCE_DIR}/transcriptions_test.py ${CMAKE_CURRENT_BINARY_DIR}/experimental_layers.ingot)

ingot_add_test(experimental_test LABELS experimental SOURCES learning_test.cpp mamba_test.cpp
  LIBRARIES ingot_test_support Ingot::files)
target_compile_definitions(experimental_test PRIVATE INGOT_TEST_DATA="${CMAKE_CURRENT_SOURCE_DIR}")
