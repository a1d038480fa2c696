ingot_mlir_library(ingot_halide_ops REUSE ingot_halide_device SOURCES
  facts.cpp
  instance.cpp
  op.cpp
  prepare.cpp
  stages.cpp)
target_include_directories(ingot_halide_ops PRIVATE include ../dsl/include)
target_link_libraries(ingot_halide_ops PRIVATE ingot_halide_dependency)

# libingot_halide.so: only the models that have Halide ops load it, and Halide with it.
add_library(ingot_halide SHARED)
add_library(Ingot::halide ALIAS ingot_halide)
ingot_public_headers(ingot_halide)
target_link_libraries(ingot_halide
  PUBLIC Ingot::compiler ingot_halide_dependency
  PRIVATE ingot_halide_ops ingot_halide_device MLIR LLVM)
target_link_options(ingot_halide PRIVATE LINKER:--no-undefined)
