// Every op of the graph dialect, by family.

include "dialects/graph/base.td"
include "mlir/Interfaces/InferTypeOpInterface.td"
include "mlir/Interfaces/SideEffectInterfaces.td"

class Graph_Op<string mnemonic, list<Trait> traits = []> : Op<Graph_Dialect, mnemonic, traits>;

// An op that computes one tensor.
class Graph_ValueOp<string mnemonic, list<Trait> traits = []>
    : Graph_Op<mnemonic, !listconcat([DeclareOpInterfaceMethods<Graph_ShapeRule>], traits)> {
  let results = (outs Graph_Tensor:$result);
}

defvar Derivative = DeclareOpInterfaceMethods<Graph_Differentiable>;
defvar Batches = DeclareOpInterfaceMethods<Graph_Batchable>;

include "dialects/graph/ops/structure.td"
include "dialects/graph/ops/source.td"
include "dialects/graph/ops/elementwise.td"
include "dialects/graph/ops/maths.td"
include "dialects/graph/ops/shape.td"
include "dialects/graph/ops/slicing.td"
include "dialects/graph/ops/indexing.td"
include "dialects/graph/ops/reduction.td"
include "dialects/graph/ops/contraction.td"
include "dialects/graph/ops/window.td"
include "dialects/graph/ops/composite.td"
include "dialects/graph/ops/attention.td"
include "dialects/graph/ops/control.td"
include "dialects/graph/ops/collective.td"
include "dialects/graph/ops/extern.td"
