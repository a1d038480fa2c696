ingot_mlir_library(ingot_dsl REUSE ingot_passes SOURCES
  body.cpp
  dim.cpp
  module.cpp
  operands.cpp
  registry.cpp
  tensor.cpp
  ops/autodiff.cpp
  ops/creation.cpp
  ops/einsum.cpp
  ops/elementwise.cpp
  ops/indexing.cpp
  ops/products.cpp
  ops/reduction.cpp
  ops/shape.cpp
  ops/slicing.cpp
  ops/sorting.cpp)
ingot_public_headers(ingot_dsl)
