# Halide's code generators, which users' ops need too.
ingot_mlir_library(ingot_halide_device PCH pch.h SOURCES device.cpp ptx.cpp)
target_link_libraries(ingot_halide_device PRIVATE ingot_halide_dependency)

ingot_mlir_library(ingot_halide_schedules REUSE ingot_halide_device SOURCES
  body.cpp
  code.cpp
  launcher.cpp
  lower.cpp
  main.cpp
  scalars.cpp
  schedules/attention.cpp
  schedules/attention_rows.cpp
  schedules/attention_tiles.cpp
  schedules/contraction.cpp
  schedules/map.cpp
  schedules/rows.cpp
  schedules/scan.cpp
  schedules/scatter.cpp
  schedules/sort.cpp
  schedules/team.cpp
  schedules/tile.cpp)
target_link_libraries(ingot_halide_schedules PRIVATE ingot_halide_dependency)

add_executable(ingot-halide)
target_link_libraries(ingot-halide PRIVATE
  ingot_halide_schedules ingot_halide_device ingot_halide_dependency Ingot::compiler MLIR LLVM)
ingot_install_targets(halide PRIVATE TARGETS ingot-halide SEARCH ingot)
