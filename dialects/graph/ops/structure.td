// A model, its declarations, and the ops that tie an entry point to the outside.

def Graph_ModelOp : Graph_Op<"model", [IsolatedFromAbove, NoTerminator, SingleBlock,
                                       NoRegionArguments]> {
  let summary = "Named sizes, variables and entry points";
  let description = "`version` is that of the saved graph's format.";
  let arguments = (ins StrAttr:$name, Graph_Int:$version);
  let regions = (region SizedRegion<1>:$region);
  let assemblyFormat = "$name `version` custom<Version>($version) attr-dict-with-keyword $region";
  let hasRegionVerifier = 1;
  let extraClassDeclaration = [{ Bounds bounds(); }];
}

def Graph_DimOp : Graph_Op<"dim", [HasParent<"ModelOp">]> {
  let summary = "Declares a named size with inclusive bounds";
  let description = "Its value comes from each call's inputs, from the context, or from `graph.bind_size`.";
  let arguments = (ins StrAttr:$name, Graph_Int:$min, Graph_Int:$max, UnitAttr:$local,
                       UnitAttr:$per_context);
  let assemblyFormat =
      "(`local` $local^)? (`per_context` $per_context^)? $name `from` $min `to` $max attr-dict";
  let extraClassDeclaration = [{
    bool is_of_group() {
      return getPerContext() && (getName() == rank_count_name || getName() == rank_index_name);
    }
  }];
  let hasVerifier = 1;
}

def Graph_VariableOp : Graph_Op<"variable", [HasParent<"ModelOp">, IsolatedFromAbove]> {
  let summary = "Declares a parameter or a piece of state";
  let description = [{
    Its value is never in the IR. The region computes an initial value from a random key. One
    with a `storage` is read like any other, and cannot be written. Of one that is `sharded`, each
    rank reads and writes only its share of the elements.
  }];
  let arguments = (ins Graph_Role:$role, StrAttr:$name, TypeAttrOf<Graph_Tensor>:$type,
                       OptionalAttr<Graph_StorageAttr>:$storage, UnitAttr:$sharded);
  let regions = (region MaxSizedRegion<1>:$initializer);
  let assemblyFormat = [{
    $role $name `:` $type (`stored` $storage^)? (`sharded` $sharded^)? attr-dict-with-keyword
    ($initializer^)?
  }];
  let extraClassDeclaration = [{
    /// The type that entry points see.
    TensorType value_type() { return getSharded() ? shard_of(getType()) : getType(); }
  }];
  let hasRegionVerifier = 1;
}

def Graph_CacheOp : Graph_Op<"cache", [HasParent<"ModelOp">]> {
  let summary = "Declares a variable that each context has of its own, and that starts as zeros";
  let description = "Its extents may use the sizes that are fixed per context.";
  let arguments = (ins StrAttr:$name, TypeAttrOf<Graph_Tensor>:$type);
  let assemblyFormat = "$name `:` $type attr-dict";
}

def Graph_YieldOp : Graph_Op<"yield", [Pure, Terminator]> {
  let summary = "Gives a region's results";
  let arguments = (ins Variadic<Graph_Tensor>:$values);
  let assemblyFormat = "attr-dict ($values^ `:` custom<Types>(type($values)))?";
}

def Graph_EntryOp : Graph_Op<"entry", [HasParent<"ModelOp">, IsolatedFromAbove, NoTerminator,
                                       SingleBlock, NoRegionArguments]> {
  let summary = "A function that programs can call";
  let arguments = (ins StrAttr:$name);
  let regions = (region SizedRegion<1>:$region);
  let assemblyFormat = "$name attr-dict-with-keyword $region";
  let extraClassDeclaration = "ModelOp model();";
  let extraClassDefinition = "ModelOp $cppClass::model() { return (*this)->getParentOfType<ModelOp>(); }";
}

def Graph_InputOp : Graph_Op<"input", [HasParent<"EntryOp">]> {
  let summary = "The entry point's next input";
  let arguments = (ins StrAttr:$name);
  let results = (outs Graph_Tensor:$result);
  let assemblyFormat = "$name attr-dict `:` type($result)";
}

def Graph_OutputOp : Graph_Op<"output", [HasParent<"EntryOp">]> {
  let summary = "The entry point's next output";
  let arguments = (ins StrAttr:$name, Graph_Tensor:$value);
  let assemblyFormat = "$name `,` $value attr-dict `:` type($value)";
}

def Graph_ReadOp : Graph_Op<"read", [Pure, HasParent<"EntryOp">]> {
  let summary = "The value that a variable had when the call began";
  let arguments = (ins StrAttr:$name);
  let results = (outs Graph_Tensor:$result);
  let assemblyFormat = "$name attr-dict `:` type($result)";
}

def Graph_WriteOp : Graph_Op<"write", [HasParent<"EntryOp">]> {
  let summary = "Names the value that a variable has once the call has succeeded";
  let arguments = (ins StrAttr:$name, Graph_Tensor:$value);
  let assemblyFormat = "$name `,` $value attr-dict `:` type($value)";
}

def Graph_CheckOp : Graph_Op<"check"> {
  let summary = "Fails the call unless a scalar condition holds";
  let description = "Each `{}` in the message stands for the next of the i64 scalars `values`.";
  let arguments = (ins Graph_Tensor:$condition, StrAttr:$message, Variadic<Graph_Tensor>:$values);
  let assemblyFormat = [{
    $condition `,` $message (`(` $values^ `:` custom<Types>(type($values)) `)`)? attr-dict `:`
    type($condition)
  }];
  let hasVerifier = 1;
}

def Graph_BindSizeOp : Graph_Op<"bind_size"> {
  let summary = "Gives a local size the value of an i64 scalar, up to the end of this region";
  let description = "The value is clamped to the size's bounds: the DSL adds the range check.";
  let arguments = (ins StrAttr:$name, Graph_Tensor:$value);
  let assemblyFormat = "$name `to` $value attr-dict `:` type($value)";
}
