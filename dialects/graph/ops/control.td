// Branches, loops, and ops that change how a stretch of the graph is differentiated.

class Graph_NestedOp<string mnemonic>
    : Graph_Op<mnemonic, [RecursiveMemoryEffects, SingleBlock, DeclareOpInterfaceMethods<Graph_Nested>]> {
  let results = (outs Variadic<Graph_Tensor>:$results);
  let hasRegionVerifier = 1;
}

def Graph_CondOp : Graph_NestedOp<"cond"> {
  let summary = "Runs one of two regions, by a bool scalar, and gives what that one yields";
  let arguments = (ins Graph_Tensor:$condition);
  let regions = (region SizedRegion<1>:$on_true, SizedRegion<1>:$on_false);
  let assemblyFormat = [{
    $condition attr-dict `:` type($condition) `->` custom<TypeList>(type($results))
    $on_true `else` $on_false
  }];
}

def Graph_WhileOp : Graph_NestedOp<"while"> {
  let summary = "Replaces some values by what its region makes of them, as long as the first is true";
  let description = "The first is a bool scalar.";
  let arguments = (ins Variadic<Graph_Tensor>:$initial);
  let regions = (region SizedRegion<1>:$region);
  let assemblyFormat = [{
    `(` $initial `)` attr-dict `:` custom<TypeList>(type($initial)) `->`
    custom<TypeList>(type($results)) $region
  }];
}

def Graph_ScanOp : Graph_NestedOp<"scan"> {
  let summary = "Runs its region `length` times, carrying values from one step to the next";
  let description = [{
    The first `carries` operands, arguments, yielded values and results are those. Each other operand
    has `length` rows, of which a step gets one; each other result has a row from every step. With
    `reverse`, the last row comes first.
  }];
  let arguments = (ins Variadic<Graph_Tensor>:$inputs, Graph_Int:$carries, Graph_SizeAttr:$length,
                       UnitAttr:$reverse);
  let regions = (region SizedRegion<1>:$region);
  let assemblyFormat = [{
    `(` $inputs `)` `carries` $carries `length` $length (`reverse` $reverse^)? attr-dict `:`
    custom<TypeList>(type($inputs)) `->` custom<TypeList>(type($results)) $region
  }];
}

def Graph_CheckpointOp : Graph_NestedOp<"checkpoint"> {
  let summary = "What its region yields; the derivative computes the region again";
  let regions = (region SizedRegion<1>:$region);
  let assemblyFormat = "attr-dict `->` custom<TypeList>(type($results)) $region";
}

def Graph_CustomVjpOp : Graph_NestedOp<"custom_vjp"> {
  let summary = "Its first operands, whose gradients its region also passes on to the others";
  let description = [{
    The region gets the results and then their gradients, and yields a gradient for each of the other
    operands. It runs only as part of a derivative.
  }];
  let arguments = (ins Variadic<Graph_Tensor>:$values);
  let regions = (region SizedRegion<1>:$region);
  let assemblyFormat = [{
    `(` $values `)` attr-dict `:` custom<TypeList>(type($values)) `->`
    custom<TypeList>(type($results)) $region
  }];
  let extraClassDeclaration = [{
    ::mlir::OperandRange inputs() { return getValues().drop_front(getNumResults()); }
  }];
}
