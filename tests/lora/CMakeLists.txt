ingot_add_test(lora_test LABELS training
  SOURCES adapters_test.cpp commands_test.cpp
  LIBRARIES ingot_test_programs ingot_test_support Ingot::text)
target_compile_definitions(lora_test PRIVATE INGOT_SOURCE_DIR="${PROJECT_SOURCE_DIR}"
                                             INGOT_BUILD_DIR="${PROJECT_BINARY_DIR}")
