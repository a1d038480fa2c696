// Tensors made from nothing, or from a key.

def Graph_ConstantOp : Graph_ValueOp<"constant", [Pure]> {
  let summary = "A literal with constant extents";
  let arguments = (ins ElementsAttr:$value);
  let assemblyFormat = "$value attr-dict `->` type($result)";
  let extraClassDeclaration = [{
    ::mlir::DenseElementsAttr elements() {
      return ::llvm::cast<::mlir::DenseElementsAttr>(getValue());
    }
  }];
}

def Graph_IotaOp : Graph_ValueOp<"iota", [Pure]> {
  let summary = "Each element's index along one axis, as i64";
  let arguments = (ins Graph_Int:$axis);
  let assemblyFormat = "`axis` $axis attr-dict `:` type($result)";
}

def Graph_SizeOp : Graph_ValueOp<"size", [Pure]> {
  let summary = "A symbolic size as an i64 scalar";
  let arguments = (ins Graph_SizeAttr:$value);
  let assemblyFormat = "$value attr-dict `:` type($result)";
}

def Graph_RandomBitsOp : Graph_ValueOp<"random_bits", [Pure, Batches]> {
  let summary = "Random u32 words from u64 keys, whose axes are the result's first";
  let description = [{
    The element at row-major position `p` among the other axes is word `p % 4` of Philox4x32-10 for
    the counter `p / 4`. The low half of a 64-bit key or counter is its first word.
  }];
  let arguments = (ins Graph_Tensor:$key);
  let assemblyFormat = "$key attr-dict `:` type($key) `->` type($result)";
}
