# Ordinary DSL code: it sees the public headers, and nothing of MLIR.
add_library(ingot_stdlib OBJECT
  init.cpp
  nn/linear.cpp
  nn/losses.cpp
  optim/adamw.cpp)
target_include_directories(ingot_stdlib PRIVATE
  ${PROJECT_SOURCE_DIR}/frontend/dsl/include ${PROJECT_SOURCE_DIR}/runtime/include)
ingot_public_headers(ingot_stdlib)
