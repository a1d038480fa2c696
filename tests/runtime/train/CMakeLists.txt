# The toy model is here for the sake of the support header that the runtime's tests share.
ingot_add_test(train_data_test LABELS training
  SOURCES arrays_test.cpp csv_test.cpp loader_test.cpp
  LIBRARIES ingot_toy_model Ingot::train_shared)
target_compile_definitions(train_data_test PRIVATE
  INGOT_TRAIN_DATA="${CMAKE_CURRENT_SOURCE_DIR}/data")

if(NOT INGOT_BUILD_COMPILER)
  return()
endif()

foreach(module bigram classifier masked probe)
  ingot_add_model(train_${module} models.cpp MODULE ${module})
endforeach()

ingot_add_test(trainer_test LABELS training
  SOURCES command_test.cpp from_c.c trainer_test.cpp
  LIBRARIES ingot_test_programs train_bigram train_classifier train_masked train_probe
            Ingot::train)
set_source_files_properties(from_c.c PROPERTIES SKIP_PRECOMPILE_HEADERS ON)
target_compile_definitions(trainer_test PRIVATE INGOT_TRAIN_MODELS="${CMAKE_CURRENT_BINARY_DIR}")
