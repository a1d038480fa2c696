def Graph_ReduceOp : Graph_ValueOp<"reduce", [Pure, Derivative, Batches]> {
  let summary = "Combines the elements along some axes, which the result lacks";
  let description = [{
    `axes` ascends. No elements give the identity: 0, 1, or the type's least or greatest value.
  }];
  let arguments = (ins Graph_Reduction:$kind, Graph_Tensor:$input, DenseI64ArrayAttr:$axes);
  let assemblyFormat = "$kind $input `axes` $axes attr-dict `:` type($input) `->` type($result)";
}

def Graph_CumulateOp : Graph_ValueOp<"cumulate", [Pure, SameOperandsAndResultType, Derivative, Batches]> {
  let summary = "Along an axis, y[0] = terms[0] and y[i] = factors[i]*y[i - 1] + terms[i]";
  let description = [{
    Running sums and running products are its special cases. Its derivative is the same op again,
    and divides by nothing, so it holds at zeros.
  }];
  let arguments = (ins Graph_Tensor:$factors, Graph_Tensor:$terms, Graph_Int:$axis);
  let assemblyFormat = "$factors `,` $terms `axis` $axis attr-dict `:` type($result)";
}
