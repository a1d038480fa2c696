ingot_mlir_library(ingot_passes PCH pch.h SOURCES
  registry.cpp
  simplify/canonicalize.cpp
  simplify/decompose_composites.cpp
  simplify/fold_constants.cpp
  simplify/remove_dead_code.cpp
  simplify/share_loops.cpp
  simplify/widen_halves.cpp
  fuse/form_kernels.cpp
  fuse/merge_kernels.cpp
  fuse/nest_builder.cpp
  fuse/op_kernels.cpp
  fuse/stored_values.cpp
  plan/plan_memory.cpp
  plan/update_in_place.cpp
  support/step_order.cpp
  cpu/arrange_loops.cpp
  cpu/machine.cpp
  cpu/pack_weights.cpp)

ingot_mlir_library(ingot_cpu_emitter PCH cpu/emit/pch.h SOURCES
  cpu/emit/body.cpp
  cpu/emit/code.cpp
  cpu/emit/contraction.cpp
  cpu/emit/elementwise.cpp
  cpu/emit/entry.cpp
  cpu/emit/half.cpp
  cpu/emit/kernel.cpp
  cpu/emit/map.cpp
  cpu/emit/maths.cpp
  cpu/emit/model.cpp
  cpu/emit/pack.cpp
  cpu/emit/rows.cpp
  cpu/emit/scan.cpp
  cpu/emit/sort.cpp
  cpu/emit/tile.cpp)
