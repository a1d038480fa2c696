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
set_target_properties(ingot_halide PROPERTIES
  EXPORT_NAME halide SOVERSION ${PROJECT_VERSION_MAJOR}.${PROJECT_VERSION_MINOR})
ingot_public_headers(ingot_halide)
target_include_directories(ingot_halide INTERFACE $<INSTALL_INTERFACE:include/ingot/halide>)
target_link_libraries(ingot_halide
  PUBLIC Ingot::compiler $<BUILD_INTERFACE:ingot_halide_dependency>
  INTERFACE $<INSTALL_INTERFACE:$<INSTALL_PREFIX>/lib/ingot/libHalide.so>
  PRIVATE ingot_halide_ops ingot_halide_device MLIR LLVM)
target_link_options(ingot_halide PRIVATE LINKER:--no-undefined)
ingot_install_headers(halide)
ingot_install_targets(halide EXPORT halide TARGETS ingot_halide SEARCH ingot)
