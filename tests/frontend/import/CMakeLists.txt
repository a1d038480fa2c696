find_package(nlohmann_json 3 REQUIRED)

ingot_add_test(import_test
  SOURCES errors_test.cpp gguf_test.cpp models_test.cpp sequences_test.cpp
  LIBRARIES ingot_test_programs ingot_test_support Ingot::text nlohmann_json::nlohmann_json)
target_compile_definitions(import_test PRIVATE
  INGOT_TEXT_DATA="${PROJECT_SOURCE_DIR}/tests/runtime/text/data")

add_executable(onnx_cases onnx/cases.cpp)
target_include_directories(onnx_cases PRIVATE ${PROJECT_SOURCE_DIR})
target_link_libraries(onnx_cases PRIVATE Ingot::compiler)
set_target_properties(onnx_cases PROPERTIES RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/tests/bin)

# add_onnx_cases(NAME ARCHIVE [LEAST]) runs the cases in an archive, and is skipped without it.
function(add_onnx_cases name archive)
  set(script [[
    test -f "$2" || { echo "skipped: there is no $2"; exit 77; }
    rm -rf "$3" && mkdir "$3" && tar -xf "$2" -C "$3" && exec "$1" "$3" $4]])
  add_test(NAME onnx.${name} COMMAND sh -c "${script}" sh $<TARGET_FILE:onnx_cases> ${archive} ${name} ${ARGN})
  set_tests_properties(onnx.${name} PROPERTIES SKIP_RETURN_CODE 77)
endfunction()

set(INGOT_ONNX_CASES ${PROJECT_SOURCE_DIR}/../shared/onnx-node-cases/cases.tar.xz CACHE FILEPATH
    "An archive with 1,059 of ONNX's backend tests")
add_onnx_cases(backend_cases ${INGOT_ONNX_CASES} 1010)
add_onnx_cases(recorded_cases ${CMAKE_CURRENT_SOURCE_DIR}/onnx/recorded.tar.xz)
add_onnx_cases(exports ${CMAKE_CURRENT_SOURCE_DIR}/onnx/exports.tar.xz)

find_package(Protobuf REQUIRED)
find_library(INGOT_ONNX_PARSER onnx REQUIRED)
ingot_add_test(onnx_test
  SOURCES onnx/import_test.cpp
  LIBRARIES ingot_test_programs ingot_test_support protobuf::libprotobuf ${INGOT_ONNX_PARSER} ${INGOT_ONNX_SCHEMA})
target_compile_definitions(onnx_test PRIVATE
  ONNX_ML=1 ONNX_NAMESPACE=onnx INGOT_ONNX_PAGE="${PROJECT_SOURCE_DIR}/docs/onnx.md")
