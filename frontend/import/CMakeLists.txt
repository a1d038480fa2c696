find_package(nlohmann_json 3 REQUIRED)
find_package(Protobuf REQUIRED)
find_library(INGOT_ONNX_SCHEMA onnx_proto REQUIRED)

# Like the standard library, this sees the public headers and nothing of MLIR.
add_library(ingot_import OBJECT
  floats.cpp
  generation.cpp
  gguf/file.cpp
  gguf/import.cpp
  gguf/tokenizer.cpp
  gguf/weights.cpp
  hugging_face/checkpoint.cpp
  hugging_face/config.cpp
  hugging_face/decoders.cpp
  hugging_face/encoders.cpp
  hugging_face/folder.cpp
  inputs.cpp
  onnx/arrange.cpp
  onnx/call.cpp
  onnx/file.cpp
  onnx/flow.cpp
  onnx/fold.cpp
  onnx/import.cpp
  onnx/known.cpp
  onnx/network.cpp
  onnx/operators.cpp
  onnx/ops/attention.cpp
  onnx/ops/control.cpp
  onnx/ops/convolution.cpp
  onnx/ops/creation.cpp
  onnx/ops/elementwise.cpp
  onnx/ops/indexing.cpp
  onnx/ops/losses.cpp
  onnx/ops/norms.cpp
  onnx/ops/pooling.cpp
  onnx/ops/products.cpp
  onnx/ops/quantising.cpp
  onnx/ops/random.cpp
  onnx/ops/recurrent.cpp
  onnx/ops/reduction.cpp
  onnx/ops/resize.cpp
  onnx/ops/sampling.cpp
  onnx/ops/shape.cpp
  onnx/ops/signal.cpp
  onnx/ops/slicing.cpp
  onnx/ops/text.cpp
  onnx/ops/windows.cpp
  onnx/read.cpp
  onnx/recognise.cpp
  onnx/support.cpp
  onnx/tensors.cpp
  onnx/value.cpp
  pretrained.cpp)
target_include_directories(ingot_import PRIVATE
  ${PROJECT_SOURCE_DIR} ${PROJECT_SOURCE_DIR}/frontend/dsl/include ${PROJECT_SOURCE_DIR}/stdlib/include
  ${PROJECT_SOURCE_DIR}/runtime/include)
target_compile_definitions(ingot_import PRIVATE ONNX_ML=1 ONNX_NAMESPACE=onnx)
target_link_libraries(ingot_import PRIVATE nlohmann_json::nlohmann_json protobuf::libprotobuf ${INGOT_ONNX_SCHEMA})
target_precompile_headers(ingot_import PRIVATE <ingot/module.h> <ingot/ops.h> <ingot/runtime.hpp> <cmath> <numeric> <set>)
ingot_public_headers(ingot_import)
ingot_install_headers(compiler)
