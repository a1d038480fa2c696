def Graph_ReduceOp : Graph_ValueOp<"reduce", [Pure, Derivative]> {
  let summary = "Combines the elements along some axes, which the result lacks";
  let description = [{
    `axes` ascends. No elements give the identity: 0, 1, or the type's least or greatest value.
  }];
  let arguments = (ins Graph_Reduction:$kind, Graph_Tensor:$input, DenseI64ArrayAttr:$axes);
  let assemblyFormat = "$kind $input `axes` $axes attr-dict `:` type($input) `->` type($result)";
}
