# Ordinary DSL code: it sees the public headers, and nothing of MLIR.
add_library(ingot_stdlib OBJECT
  init.cpp
  models/convnet.cpp
  models/decoder.cpp
  models/encoders.cpp
  models/gpt2.cpp
  models/language_model.cpp
  models/mlp.cpp
  models/resmlp.cpp
  models/resnet.cpp
  models/transformer.cpp
  nn/activations.cpp
  nn/attention.cpp
  nn/containers.cpp
  nn/conv.cpp
  nn/dropout.cpp
  nn/embedding.cpp
  nn/kv_cache.cpp
  nn/linear.cpp
  nn/lora.cpp
  nn/losses.cpp
  nn/metrics.cpp
  nn/mlp.cpp
  nn/norms.cpp
  nn/pooling.cpp
  nn/positions.cpp
  nn/recurrent.cpp
  nn/sampling.cpp
  nn/targets.cpp
  optim/adam.cpp
  optim/adaptive.cpp
  optim/averages.cpp
  optim/data_parallel.cpp
  optim/gradients.cpp
  optim/groups.cpp
  optim/guards.cpp
  optim/momentum.cpp
  optim/muon.cpp
  optim/optimizer.cpp
  optim/rule.cpp
  optim/schedules.cpp
  optim/sophia.cpp)
target_include_directories(ingot_stdlib PRIVATE
  ${PROJECT_SOURCE_DIR} ${PROJECT_SOURCE_DIR}/frontend/dsl/include ${PROJECT_SOURCE_DIR}/runtime/include)
target_precompile_headers(ingot_stdlib PRIVATE <ingot/ops.h>)
ingot_public_headers(ingot_stdlib)
ingot_install_headers(compiler)
