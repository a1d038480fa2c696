find_package(nlohmann_json 3 REQUIRED)

# The toy model is here for the sake of the support header that the runtime's tests share.
ingot_add_test(text_test
  SOURCES
    agreement_test.cpp
    chat_test.cpp
    decoder_test.cpp
    input_test.cpp
    recorded.cpp
    train_test.cpp
  LIBRARIES ingot_toy_model Ingot::text_shared nlohmann_json::nlohmann_json)
target_compile_definitions(text_test PRIVATE INGOT_TEXT_DATA="${CMAKE_CURRENT_SOURCE_DIR}/data")

# Built from the static libraries, as the manual says.
add_executable(text_example ${PROJECT_SOURCE_DIR}/examples/text/tokenize.c)
target_link_libraries(text_example PRIVATE Ingot::text)
set_target_properties(text_example PROPERTIES
  RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/tests/bin)
add_test(NAME TextExample.GivesTheTextBack
  COMMAND text_example ${CMAKE_CURRENT_SOURCE_DIR}/data/llama2.json "Héllo, 世界")
set_tests_properties(TextExample.GivesTheTextBack PROPERTIES
  PASS_REGULAR_EXPRESSION "^1 [0-9 ]+\nHéllo, 世界\n$")
