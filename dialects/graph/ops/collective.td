// Ops that all ranks of a group run together. Each rank has to reach the same ones, in the same order.

class Graph_CollectiveOp<string mnemonic, string doc>
    : Graph_ValueOp<mnemonic, [Pure, Derivative, Batches]> {
  let summary = doc;
  let arguments = (ins Graph_Tensor:$input);
  let assemblyFormat = "$input attr-dict `:` type($input) `->` type($result)";
}

def Graph_AllReduceOp : Graph_CollectiveOp<"all_reduce", "The sum of all ranks' inputs">;
def Graph_ReduceScatterOp
    : Graph_CollectiveOp<"reduce_scatter", "Of that sum, the row of this rank; there is one for each">;
def Graph_AllGatherOp : Graph_CollectiveOp<"all_gather", "All ranks' inputs, along a new first axis">;
