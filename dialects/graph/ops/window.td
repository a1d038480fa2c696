// Ops that slide a window over a tensor. Along each spatial axis, tap k of window p lies at
// p*stride + k*dilation - padding. The type of the result says how many windows there are, so
// padding after an axis needs no attribute.

defvar Sliding = (ins DenseI64ArrayAttr:$strides, DenseI64ArrayAttr:$dilations,
                      DenseI64ArrayAttr:$padding);

def Graph_ConvolveOp : Graph_ValueOp<"convolve", [Pure, Derivative, Batches]> {
  let summary = "One of a convolution's three tensors, from the other two";
  let description = [{
    With groups g, a convolution relates these, in 1 to 3 spatial axes:

        input[n, g*C + c, i...]    weight[g*O + o, c, k...]    output[n, g*O + o, p...]

    where i is tap k of window p. The result is the one that `part` names, and the operands are the
    other two in the order above. Each element is the sum of their product over the indices that it
    lacks. An element out of range counts as 0, and is multiplied like any other.

    `output` is the convolution, `input` its transpose and `weight` its weight's gradient, so every
    derivative is this op again.
  }];
  let arguments = !con((ins Graph_Part:$part, Graph_Tensor:$lhs, Graph_Tensor:$rhs,
                            Graph_SizeAttr:$groups), Sliding);
  let assemblyFormat = [{
    $part `from` $lhs `,` $rhs `groups` $groups `strides` $strides `dilations` $dilations
    `padding` $padding attr-dict `:` type($lhs) `,` type($rhs) `->` type($result)
  }];
  let extraClassDeclaration = [{
    /// The operand, or the result, that plays this part.
    ::mlir::Value tensor(Part part);
    ::llvm::ArrayRef<Size> shape(Part part) { return type_of(tensor(part)).getShape(); }
  }];
}

def Graph_MaxPoolOp : Graph_ValueOp<"max_pool", [Pure, Derivative, Batches]> {
  let summary = "The largest element of each window over the last 1 to 3 axes";
  let description = [{
    Taps out of range do not count, and a window without any gives the type's least value.

    With `positions`, the result is the i64 position of the first largest element or NaN, row-major
    among the pooled axes; or the greatest i64 if there is none. That element takes the gradient.
  }];
  let arguments = !con((ins UnitAttr:$positions, Graph_Tensor:$input, DenseI64ArrayAttr:$window),
                       Sliding);
  let assemblyFormat = [{
    (`positions` $positions^)? $input `window` $window `strides` $strides `dilations` $dilations
    `padding` $padding attr-dict `:` type($input) `->` type($result)
  }];
}
