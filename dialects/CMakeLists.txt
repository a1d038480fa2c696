foreach(dialect graph kernel)
  set(td ${dialect}/${dialect}.td)
  ingot_tablegen(${td} ${dialect}/dialect.h.inc -gen-dialect-decls -dialect=${dialect})
  ingot_tablegen(${td} ${dialect}/dialect.cpp.inc -gen-dialect-defs -dialect=${dialect})
  ingot_tablegen(${td} ${dialect}/types.h.inc -gen-typedef-decls -typedefs-dialect=${dialect})
  ingot_tablegen(${td} ${dialect}/types.cpp.inc -gen-typedef-defs -typedefs-dialect=${dialect})
  ingot_tablegen(${td} ${dialect}/ops.h.inc -gen-op-decls)
  ingot_tablegen(${td} ${dialect}/ops.cpp.inc -gen-op-defs)
endforeach()
ingot_tablegen(graph/base.td graph/attributes.h.inc -gen-attrdef-decls -attrdefs-dialect=graph)
ingot_tablegen(graph/base.td graph/attributes.cpp.inc -gen-attrdef-defs -attrdefs-dialect=graph)
ingot_tablegen(graph/base.td graph/enums.h.inc -gen-enum-decls)
ingot_tablegen(graph/base.td graph/enums.cpp.inc -gen-enum-defs)
ingot_tablegen(graph/base.td graph/interfaces.h.inc -gen-op-interface-decls)
ingot_tablegen(graph/base.td graph/interfaces.cpp.inc -gen-op-interface-defs)

ingot_mlir_library(ingot_dialects PCH pch.h SOURCES
  size/size.cpp
  size/bounds.cpp
  size/syntax.cpp
  graph/batch.cpp
  graph/builder.cpp
  graph/dialect.cpp
  graph/differentiate.cpp
  graph/location.cpp
  graph/regions.cpp
  graph/storage.cpp
  graph/types.cpp
  graph/ops/attention.cpp
  graph/ops/collective.cpp
  graph/ops/composite.cpp
  graph/ops/contraction.cpp
  graph/ops/control.cpp
  graph/ops/control_derivatives.cpp
  graph/ops/elementwise.cpp
  graph/ops/extern.cpp
  graph/ops/gamma.cpp
  graph/ops/indexing.cpp
  graph/ops/maths.cpp
  graph/ops/reduction.cpp
  graph/ops/shape.cpp
  graph/ops/slicing.cpp
  graph/ops/source.cpp
  graph/ops/structure.cpp
  graph/ops/window.cpp
  kernel/dialect.cpp
  kernel/indices.cpp)
