find_package(nlohmann_json 3 REQUIRED)

# Like the standard library, this sees the public headers and nothing of MLIR.
add_library(ingot_import OBJECT
  hugging_face/checkpoint.cpp
  hugging_face/config.cpp
  hugging_face/decoders.cpp
  hugging_face/encoders.cpp
  hugging_face/folder.cpp)
target_include_directories(ingot_import PRIVATE
  ${PROJECT_SOURCE_DIR} ${PROJECT_SOURCE_DIR}/frontend/dsl/include ${PROJECT_SOURCE_DIR}/stdlib/include
  ${PROJECT_SOURCE_DIR}/runtime/include)
target_link_libraries(ingot_import PRIVATE nlohmann_json::nlohmann_json)
ingot_public_headers(ingot_import)
