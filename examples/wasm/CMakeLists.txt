# The Fashion-MNIST model as a WebAssembly module. docs/targets.md has the commands.
cmake_minimum_required(VERSION 3.25)
project(FashionWasm C)

set(WEIGHTS "" CACHE FILEPATH "The weights that fashion-train saved")

find_package(Ingot 0.1 REQUIRED)
ingot_add_model(model ../fashion/fashion.cpp WEIGHTS "${WEIGHTS}" EMBED_WEIGHTS OPTIONS --entry predict)

add_executable(fashion exports.c)
target_link_libraries(fashion PRIVATE model)
# A reactor has no main().
target_link_options(fashion PRIVATE -mexec-model=reactor LINKER:--strip-all)
