// Ops that mean their decomposition, and have a stabler derivative than it would give.

class Graph_RowCompositeOp<string mnemonic, string doc>
    : Graph_ValueOp<mnemonic, [Pure, SameOperandsAndResultType, Derivative, Batches,
                               DeclareOpInterfaceMethods<Graph_Composite>]> {
  let summary = doc;
  let arguments = (ins Graph_Tensor:$input, Graph_Int:$axis);
  let assemblyFormat = "$input `axis` $axis attr-dict `:` type($result)";
}

def Graph_SoftmaxOp : Graph_RowCompositeOp<"softmax", "exp(x) / sum(exp(x)) along an axis">;
def Graph_LogSoftmaxOp : Graph_RowCompositeOp<"log_softmax", "x - log(sum(exp(x))) along an axis">;
