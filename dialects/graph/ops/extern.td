// Ops whose code comes from the user.

def Graph_ExternOp : Graph_ValueOp<"extern", [Pure, Derivative, Batches]> {
  let summary = "What a C function or a Halide pipeline makes of some tensors";
  let description = [{
    The C function `name` gets the inputs' addresses, the result's, and then `sizes`. It is compiled
    from the file `source`, unless that is empty.

    An op with a `definition` is the one at that position among the dialect's. Each further number
    there takes a derivative by that operand, and adds the result's gradient as the last operand.
    Definitions are not saved with a graph.
  }];
  let arguments = (ins StrAttr:$name, Variadic<Graph_Tensor>:$inputs, Graph_SizesAttr:$sizes,
                       StrAttr:$source, OptionalAttr<DenseI64ArrayAttr>:$definition);
  let assemblyFormat = [{
    $name `(` $inputs `)` `sizes` $sizes `source` $source (`definition` $definition^)? attr-dict `:`
    custom<TypeList>(type($inputs)) `->` type($result)
  }];
}
