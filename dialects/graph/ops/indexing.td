// Reads and writes at indices that are data. These ops are total: the DSL adds the range checks.

def Graph_GatherOp : Graph_ValueOp<"gather", [Pure, Derivative, Batches]> {
  let summary = "result[a, i, b] = input[a, indices[a, i, b], b], or 0 if that is out of range";
  let description = "`indices` is i64, and has the input's shape apart from `axis`.";
  let arguments = (ins Graph_Tensor:$input, Graph_Tensor:$indices, Graph_Int:$axis);
  let assemblyFormat = [{
    $input `,` $indices `axis` $axis attr-dict `:` type($input) `,` type($indices) `->` type($result)
  }];
}

def Graph_ScatterOp : Graph_ValueOp<"scatter", [Pure, Derivative, Batches, AllTypesMatch<["input", "result"]>]> {
  let summary = "The input, with updates[a, i, b] put or added at [a, indices[a, i, b], b] in order of i";
  let description = [{
    `indices` is i64; it has the shape of `updates`, and the input's apart from `axis`. An update at
    an index out of range is dropped.
  }];
  let arguments = (ins Graph_Update:$kind, Graph_Tensor:$input, Graph_Tensor:$indices,
                       Graph_Tensor:$updates, Graph_Int:$axis);
  let assemblyFormat = [{
    $kind $input `,` $indices `,` $updates `axis` $axis attr-dict `:` type($indices) `,`
    type($updates) `->` type($result)
  }];
}

def Graph_ArgsortOp : Graph_ValueOp<"argsort", [Pure, Batches]> {
  let summary = "The i64 indices that sort the last axis upwards";
  let description = "Equal elements keep their order. NaN comes last, and -0 equals +0.";
  let arguments = (ins Graph_Tensor:$input);
  let assemblyFormat = "$input attr-dict `:` type($input) `->` type($result)";
}
