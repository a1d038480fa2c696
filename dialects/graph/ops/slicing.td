// Ops on ranges of one axis. All are total: the DSL adds the range checks.

def Graph_SliceOp : Graph_ValueOp<"slice", [Pure, Derivative, Batches]> {
  let summary = "result[a, i, b] = input[a, start + offset + step*i, b], or 0 if that is out of range";
  let description = [{
    `offset` is an i64 scalar, or 0 if there is none. `step` is not 0. With a negative start this
    pads with zeros, so a slice's derivative is a slice too.
  }];
  let arguments = (ins Graph_Tensor:$input, Optional<Graph_Tensor>:$offset, Graph_Int:$axis,
                       Graph_SizeAttr:$start, Graph_Int:$step);
  let assemblyFormat = [{
    $input `axis` $axis `start` $start (`plus` $offset^ `:` type($offset))? `step` $step attr-dict
    `:` type($input) `->` type($result)
  }];
}

def Graph_UpdateSliceOp : Graph_ValueOp<"update_slice", [Pure, Derivative, Batches,
                                                         AllTypesMatch<["input", "result"]>]> {
  let summary = "The input, with update[a, i, b] at [a, offset + i, b] where that is in range";
  let description = "`offset` is an i64 scalar. `update` has the input's shape apart from `axis`.";
  let arguments = (ins Graph_Tensor:$input, Graph_Tensor:$update, Graph_Tensor:$offset,
                       Graph_Int:$axis);
  let assemblyFormat = [{
    $input `,` $update `axis` $axis `at` $offset attr-dict `:` type($update) `,` type($offset) `->`
    type($result)
  }];
}

def Graph_ConcatenateOp : Graph_ValueOp<"concatenate", [Pure, Derivative, Batches]> {
  let summary = "One or more tensors, which differ only along `axis`, end to end";
  let arguments = (ins Variadic<Graph_Tensor>:$inputs, Graph_Int:$axis);
  let assemblyFormat =
      "$inputs `axis` $axis attr-dict `:` custom<Types>(type($inputs)) `->` type($result)";
}
