find_package(nlohmann_json 3 REQUIRED)

ingot_add_test(runtime_commands_test
  SOURCES commands_test.cpp text_test.cpp
  LIBRARIES ingot_commands ingot_toy_model nlohmann_json::nlohmann_json)

if(NOT INGOT_BUILD_COMPILER)
  return()
endif()

find_program(INGOT_CC cc REQUIRED)
find_program(INGOT_GXX NAMES g++-12 g++ REQUIRED)
find_program(INGOT_CLANGXX NAMES clang++-22 clang++ HINTS ${LLVM_TOOLS_BINARY_DIR} REQUIRED)

# For tests that include programs.h: where the programs are, and the example as the build left it.
add_library(ingot_test_programs INTERFACE)
add_dependencies(ingot_test_programs ingot ingot-run fashion)
target_link_libraries(ingot_test_programs INTERFACE ingot_toy_model Ingot::files)
target_compile_definitions(ingot_test_programs INTERFACE
  INGOT_PROGRAM="$<TARGET_FILE:ingot>"
  INGOT_RUN_PROGRAM="$<TARGET_FILE:ingot-run>"
  INGOT_CC="${INGOT_CC}"
  INGOT_GXX="${INGOT_GXX}"
  INGOT_CLANGXX="${INGOT_CLANGXX}"
  INGOT_INCLUDE_DIR="${PROJECT_BINARY_DIR}/include"
  INGOT_TINY_MODELS="${PROJECT_SOURCE_DIR}/tests/frontend/import/data"
  INGOT_EXAMPLE_SOURCE="${PROJECT_SOURCE_DIR}/examples/fashion/fashion.cpp"
  INGOT_EXAMPLE_DIR="$<PATH:GET_PARENT_PATH,$<TARGET_PROPERTY:fashion,INGOT_WEIGHTS>>")

ingot_add_test(programs_test
  SOURCES c_function_test.cpp cache_test.cpp compile_test.cpp cpp_source_test.cpp run_test.cpp
          saved_graph_test.cpp
  LIBRARIES ingot_test_programs nlohmann_json::nlohmann_json)

ingot_add_test(generate_test
  SOURCES generate_test.cpp examples_test.cpp perplexity_test.cpp
  LIBRARIES ingot_test_programs Ingot::compiler Ingot::text nlohmann_json::nlohmann_json
            PkgConfig::INGOT_STB)
add_dependencies(generate_test chat similarity classify-image ingot_text_shared)
target_compile_definitions(generate_test PRIVATE
  INGOT_TEXT_DATA="${PROJECT_SOURCE_DIR}/tests/runtime/text/data"
  INGOT_LIBRARY_DIR="$<TARGET_FILE_DIR:ingot_text_shared>"
  INGOT_CHAT_OBJECT="$<TARGET_OBJECTS:chat>"
  INGOT_SIMILARITY_PROGRAM="$<TARGET_FILE:similarity>"
  INGOT_CLASSIFY_PROGRAM="$<TARGET_FILE:classify-image>")
