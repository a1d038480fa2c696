// Ops that rearrange or repeat elements without computing.

def Graph_BroadcastOp : Graph_ValueOp<"broadcast", [Pure, Derivative, Batches]> {
  let summary = "Repeats a tensor along new axes";
  let description = [{
    Axis `i` of the input becomes axis `axes[i]` of the result, with the same extent. `axes` ascends.
  }];
  let arguments = (ins Graph_Tensor:$input, DenseI64ArrayAttr:$axes);
  let assemblyFormat = "$input `axes` $axes attr-dict `:` type($input) `->` type($result)";
}

def Graph_ReshapeOp : Graph_ValueOp<"reshape", [Pure, Derivative, Batches]> {
  let summary = "The same elements in row-major order, in a shape with the same count";
  let arguments = (ins Graph_Tensor:$input);
  let assemblyFormat = "$input attr-dict `:` type($input) `->` type($result)";
}

def Graph_TransposeOp : Graph_ValueOp<"transpose", [Pure, Derivative, Batches]> {
  let summary = "Axis `i` of the result is axis `axes[i]` of the input";
  let arguments = (ins Graph_Tensor:$input, DenseI64ArrayAttr:$axes);
  let assemblyFormat = "$input `axes` $axes attr-dict `:` type($input) `->` type($result)";
}

def Graph_RequireShapeOp : Graph_ValueOp<"require_shape", [Derivative, Batches]> {
  let summary = "The input, under extents that cannot be proved equal to its own";
  let description = "A call fails unless they are, so the op stays even when nothing uses it.";
  let arguments = (ins Graph_Tensor:$input);
  let assemblyFormat = "$input attr-dict `:` type($input) `->` type($result)";
}

def Graph_BarrierOp : Graph_ValueOp<"barrier", [Pure, SameOperandsAndResultType, Derivative, Batches]> {
  let summary = "The input, as a value whose users are computed anew, and no earlier than they stand";
  let arguments = (ins Graph_Tensor:$input);
  let assemblyFormat = "$input attr-dict `:` type($result)";
}
