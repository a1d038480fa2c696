// The kernel dialect: an entry point as a sequence of loop nests over buffers. It knows no hardware.

include "dialects/graph/base.td"
include "mlir/Interfaces/InferTypeOpInterface.td"
include "mlir/Interfaces/SideEffectInterfaces.td"

def Kernel_Dialect : Dialect {
  let name = "kernel";
  let cppNamespace = "::ingot::kernel";
  let summary = "Fused loop nests with scalar bodies";
  let dependentDialects = ["::ingot::graph::GraphDialect"];
  let extraClassDeclaration = [{
    ::mlir::Type parseType(::mlir::DialectAsmParser& parser) const override;
    void printType(::mlir::Type type, ::mlir::DialectAsmPrinter& printer) const override;
  }];
}

def Kernel_Buffer : TypeDef<Kernel_Dialect, "Buffer"> {
  let summary = "buffer";
  let description = "Memory that holds a tensor, in row-major order unless a back end says otherwise.";
  let typeName = "kernel.buffer";
  let parameters = (ins "::ingot::graph::TensorType":$tensor);
  let extraClassDeclaration = [{
    static ::mlir::Type parse(::mlir::AsmParser& parser);
    void print(::mlir::AsmPrinter& printer) const;
  }];
}

class Kernel_Op<string mnemonic, list<Trait> traits = []> : Op<Kernel_Dialect, mnemonic, traits>;

defvar InEntry = HasParent<"::ingot::graph::EntryOp">;
defvar AmongSteps = ParentOneOf<["::ingot::graph::EntryOp", "IfOp", "WhileOp", "ForOp", "ProductOp"]>;
defvar InKernel = HasParent<"NestOp">;

//===----------------------------------------------------------------------------------------===//
// Buffers
//===----------------------------------------------------------------------------------------===//

class Kernel_NamedBufferOp<string mnemonic, string doc> : Kernel_Op<mnemonic, [InEntry]> {
  let summary = doc;
  let arguments = (ins StrAttr:$name);
  let results = (outs Kernel_Buffer:$result);
  let assemblyFormat = "$name attr-dict `:` type($result)";
}

def Kernel_InputOp : Kernel_NamedBufferOp<"input", "The caller's next input">;
def Kernel_OutputOp : Kernel_NamedBufferOp<"output", "The caller's next output">;

def Kernel_VariableOp : Kernel_NamedBufferOp<"variable", "A variable's place in the weights"> {
  let description = "With a `storage`, it holds blocks, and a load decodes its element.";
  let arguments = (ins StrAttr:$name, OptionalAttr<Graph_StorageAttr>:$storage);
  let assemblyFormat = "$name (`stored` $storage^)? attr-dict `:` type($result)";
}

def Kernel_CacheOp : Kernel_NamedBufferOp<"cache", "A cache's place at the start of the workspace">;

def Kernel_ConstantOp : Kernel_Op<"constant", [InEntry]> {
  let summary = "A literal in read-only memory";
  let arguments = (ins ElementsAttr:$value);
  let results = (outs Kernel_Buffer:$result);
  let assemblyFormat = "$value attr-dict `->` type($result)";
}

def Kernel_TemporaryOp : Kernel_Op<"temporary", [InEntry]> {
  let summary = "A buffer in the workspace, at an offset in bytes once memory is planned";
  let arguments = (ins OptionalAttr<Graph_SizeAttr>:$offset);
  let results = (outs Kernel_Buffer:$result);
  let assemblyFormat = "(`at` $offset^)? attr-dict `:` type($result)";
}

def Kernel_StatusOp : Kernel_Op<"status", [InEntry]> {
  let summary = "Where a device records the first check that fails";
  let description = "It holds the check's number, which is 0 when a call begins, and then its values.";
  let results = (outs Kernel_Buffer:$result);
  let assemblyFormat = "attr-dict `:` type($result)";
}

def Kernel_WorkspaceOp : Kernel_Op<"workspace", [InEntry]> {
  let summary = "The bytes that the temporaries need; this never falls when a named size grows";
  let arguments = (ins Graph_SizeAttr:$bytes);
  let assemblyFormat = "$bytes attr-dict";
}

//===----------------------------------------------------------------------------------------===//
// Steps, which run in order
//===----------------------------------------------------------------------------------------===//

def Kernel_NestOp : Kernel_Op<"nest", [AmongSteps, NoTerminator, SingleBlock, NoRegionArguments]> {
  let summary = "One kernel: loops, and a scalar body";
  let description = [{
    The loop indices are `i0`, `i1`, ...: first the `parallel` loops, whose iterations are
    independent, then the `serial` ones. The body holds the ops below, and the graph dialect's
    constants and elementwise ops on scalars. It is a dataflow graph without control flow: a value
    exists once for each combination of the indices that it depends on. Every load sees memory as it
    was before the kernel.

    What the body holds gives the kernel's kind:
    - map: no serial loops.
    - rows: `kernel.reduce`. A value that uses a reduction's result and a serial index takes a
      further pass over the row.
    - contraction: one `kernel.dot`. What follows it, the epilogue, uses no serial index.
    - scatter: one `kernel.update`.
    - scan: one `kernel.cumulate`, over one serial loop.
    - sort: one `kernel.sort`, over one serial loop.
    - attention: one `kernel.attend`, whose weights come from `kernel.score`s. The loops are
      [batch..., i, e] over [j, and one for each score].

    A kernel that `recomputes` is there to save memory, and must not join the work that it repeats.
    One that stays `apart` takes no epilogue, so that a library can stand in for it.
  }];
  let arguments = (ins Graph_SizesAttr:$parallel, Graph_SizesAttr:$serial, UnitAttr:$recomputes,
                       UnitAttr:$apart);
  let regions = (region SizedRegion<1>:$region);
  let hasCustomAssemblyFormat = 1;
  let hasRegionVerifier = 1;
  let extraClassDeclaration = [{
    Kind kind();
    /// The extents of all loops.
    Sizes extents();
    bool writes_nothing();
  }];
}

def Kernel_CopyOp : Kernel_Op<"copy", [AmongSteps, AllTypesMatch<["from", "to"]>]> {
  let summary = "Copies a whole buffer";
  let arguments = (ins Kernel_Buffer:$from, Kernel_Buffer:$to);
  let assemblyFormat = "$from `to` $to attr-dict `:` type($to)";
}

def Kernel_CheckOp : Kernel_Op<"check", [AmongSteps]> {
  let summary = "`graph.check` on buffers of one element";
  let arguments = (ins Kernel_Buffer:$condition, StrAttr:$message, Variadic<Kernel_Buffer>:$values);
  let assemblyFormat = [{
    $condition `,` $message (`(` $values^ `:` type($values) `)`)? attr-dict `:` type($condition)
  }];
}

def Kernel_RequireOp : Kernel_Op<"require", [AmongSteps]> {
  let summary = "Fails the call unless two sizes are equal";
  let arguments = (ins Graph_SizeAttr:$lhs, Graph_SizeAttr:$rhs);
  let assemblyFormat = "$lhs `equals` $rhs attr-dict";
}

def Kernel_BindSizeOp : Kernel_Op<"bind_size", [AmongSteps]> {
  let summary = "`graph.bind_size` on a buffer of one element";
  let arguments = (ins StrAttr:$name, Kernel_Buffer:$value);
  let assemblyFormat = "$name `to` $value attr-dict `:` type($value)";
}

def Kernel_CallOp : Kernel_Op<"call", [AmongSteps, AttrSizedOperandSegments]> {
  let summary = "Runs a function that has already been compiled";
  let description = [{
    The function gets the addresses of the buffers, and then `scalars` as i64s. On a GPU it runs on a
    grid of `blocks`, each with `threads` and with `local_bytes` of shared memory. On a CPU `blocks`
    is empty, or one count that threads share: then the function also gets the begin and the end of
    its part, and `local_bytes` of scratch memory.
  }];
  let arguments = (ins StrAttr:$function, Variadic<Kernel_Buffer>:$read,
                       Variadic<Kernel_Buffer>:$written, Graph_SizesAttr:$scalars,
                       Graph_SizesAttr:$blocks, DenseI64ArrayAttr:$threads, Graph_Int:$local_bytes);
  let assemblyFormat = [{
    $function `blocks` $blocks `threads` $threads `local` $local_bytes `scalars` $scalars
    (`reads` `(` $read^ `:` type($read) `)`)? (`writes` `(` $written^ `:` type($written) `)`)? attr-dict
  }];
}

def Kernel_ExchangeOp : Kernel_Op<"exchange", [AmongSteps]> {
  let summary = "Starts a collective, which has both buffers to itself until its `kernel.wait`";
  let arguments = (ins Graph_Collective:$kind, Kernel_Buffer:$from, Kernel_Buffer:$to);
  let assemblyFormat = "$kind $from `to` $to attr-dict `:` type($from) `,` type($to)";
}

def Kernel_WaitOp : Kernel_Op<"wait", [AmongSteps]> {
  let summary = "Ends the exchange between these buffers";
  let arguments = (ins Kernel_Buffer:$from, Kernel_Buffer:$to);
  let assemblyFormat = "$from `to` $to attr-dict `:` type($from) `,` type($to)";
}

class Kernel_ControlOp<string mnemonic>
    : Kernel_Op<mnemonic, [AmongSteps, NoTerminator, SingleBlock, NoRegionArguments]>;

def Kernel_IfOp : Kernel_ControlOp<"if"> {
  let summary = "Runs one of two lists of steps, by a buffer of one bool";
  let arguments = (ins Kernel_Buffer:$condition);
  let regions = (region SizedRegion<1>:$on_true, SizedRegion<1>:$on_false);
  let assemblyFormat = "$condition attr-dict `:` type($condition) $on_true `else` $on_false";
}

def Kernel_WhileOp : Kernel_ControlOp<"while"> {
  let summary = "Runs its steps as long as a buffer of one bool is true";
  let arguments = (ins Kernel_Buffer:$condition);
  let regions = (region SizedRegion<1>:$region);
  let assemblyFormat = "$condition attr-dict `:` type($condition) $region";
}

def Kernel_ForOp : Kernel_ControlOp<"for"> {
  let summary = "Runs its steps with the local size `counter` at each value below `count`";
  let description = "A row that a step picks by it is therefore a plain, unguarded access.";
  let arguments = (ins StrAttr:$counter, Graph_SizeAttr:$count, UnitAttr:$reverse);
  let regions = (region SizedRegion<1>:$region);
  let assemblyFormat = "$counter `below` $count (`reverse` $reverse^)? attr-dict-with-keyword $region";
}

def Kernel_ProductOp : Kernel_ControlOp<"product"> {
  let summary = "A batch of matrix products for a library; without one, its steps compute the same";
  let description = [{
    `extents` is [batch, m, n, k]. `layouts` has four numbers for each buffer: its first element, and
    its strides between matrices, rows and columns. `a` is m×k, `b` is k×n, and `c` is m×n. Each
    has a constant stride of 1 between rows or between columns, and `c` between columns.
  }];
  let arguments = (ins Kernel_Buffer:$a, Kernel_Buffer:$b, Kernel_Buffer:$c, Graph_SizesAttr:$extents,
                       Graph_SizesAttr:$layouts);
  let regions = (region SizedRegion<1>:$region);
  let assemblyFormat = [{
    $a `,` $b `into` $c $extents `layouts` $layouts attr-dict `:` type($a) `,` type($b) `,` type($c)
    `else` $region
  }];
}

//===----------------------------------------------------------------------------------------===//
// The body of a kernel. In `indices`, `v0`, `v1`, ... are the i64 scalars `dynamic`.
//===----------------------------------------------------------------------------------------===//

class Kernel_ElementOf<string buffer, string element>
    : TypesMatchWith<element # " is an element of the buffer", buffer, element,
                     "::ingot::kernel::element_type($_self)">;

def Kernel_LoadOp : Kernel_Op<"load", [Pure, InKernel, AttrSizedOperandSegments,
                                       Kernel_ElementOf<"buffer", "result">]> {
  let summary = "Reads an element; where `guard` is false, gives 0 and touches no memory";
  let arguments = (ins Kernel_Buffer:$buffer, Graph_SizesAttr:$indices,
                       Variadic<Graph_Tensor>:$dynamic, Optional<Graph_Tensor>:$guard);
  let results = (outs Graph_Tensor:$result);
  let assemblyFormat = [{
    $buffer `` $indices (`with` $dynamic^ `:` type($dynamic))? (`if` $guard^ `:` type($guard))?
    attr-dict `:` type($buffer)
  }];
}

def Kernel_StoreOp : Kernel_Op<"store", [InKernel, Kernel_ElementOf<"buffer", "value">]> {
  let summary = "Writes an element. Over the loops that it uses, it writes no element twice.";
  let arguments = (ins Graph_Tensor:$value, Kernel_Buffer:$buffer, Graph_SizesAttr:$indices);
  let assemblyFormat = "$value `,` $buffer `` $indices attr-dict `:` type($buffer)";
}

def Kernel_UpdateOp : Kernel_Op<"update", [InKernel, Kernel_ElementOf<"buffer", "value">]> {
  let summary = "Replaces or adds to an element where `guard` holds, in the order of the serial loops";
  let arguments = (ins Graph_Update:$kind, Graph_Tensor:$value, Kernel_Buffer:$buffer,
                       Graph_SizesAttr:$indices, Variadic<Graph_Tensor>:$dynamic, Graph_Tensor:$guard);
  let assemblyFormat = [{
    $kind $value `,` $buffer `` $indices (`with` $dynamic^ `:` type($dynamic))? `if` $guard `:`
    type($guard) attr-dict `:` type($buffer)
  }];
}

def Kernel_IndexOp : Kernel_Op<"index", [Pure, InKernel]> {
  let summary = "An expression of loop indices and named sizes, as an i64 scalar";
  let arguments = (ins Graph_SizesAttr:$indices, Variadic<Graph_Tensor>:$dynamic);
  let results = (outs Graph_Tensor:$result);
  let assemblyFormat =
      "$indices (`with` $dynamic^ `:` type($dynamic))? attr-dict `:` type($result)";
}

def Kernel_RandomOp : Kernel_Op<"random", [Pure, InKernel]> {
  let summary = "The element of `graph.random_bits` at a position";
  let arguments = (ins Graph_Tensor:$key, Graph_Tensor:$position);
  let results = (outs Graph_Tensor:$result);
  let assemblyFormat =
      "$key `,` $position attr-dict `:` type($key) `,` type($position) `->` type($result)";
}

def Kernel_ReduceOp : Kernel_Op<"reduce", [Pure, InKernel, SameOperandsAndResultType]> {
  let summary = "Combines a value over all serial loops";
  let arguments = (ins Graph_Reduction:$kind, Graph_Tensor:$input);
  let results = (outs Graph_Tensor:$result);
  let assemblyFormat = "$kind $input attr-dict `:` type($result)";
}

def Kernel_DotOp : Kernel_Op<"dot", [Pure, InKernel, SameOperandsAndResultType]> {
  let summary = "The sum of a product over all serial loops";
  let arguments = (ins Graph_Tensor:$lhs, Graph_Tensor:$rhs);
  let results = (outs Graph_Tensor:$result);
  let assemblyFormat = "$lhs `,` $rhs attr-dict `:` type($result)";
}

def Kernel_CumulateOp : Kernel_Op<"cumulate", [Pure, InKernel, SameOperandsAndResultType]> {
  let summary = "`term` in the serial loop's first iteration, and then factor*previous + term";
  let arguments = (ins Graph_Tensor:$factor, Graph_Tensor:$term);
  let results = (outs Graph_Tensor:$result);
  let assemblyFormat = "$factor `,` $term attr-dict `:` type($result)";
}

def Kernel_SortOp : Kernel_Op<"sort", [InKernel]> {
  let summary = "Fills a row of `buffer` with the serial indices, sorted as `graph.argsort` would by `key`";
  let description = [{
    `indices` is the row's first element. The other two buffers are room to work in: `spare_order`
    is like `buffer`, and `spare_keys` holds two keys for each of its elements.
  }];
  let arguments = (ins Graph_Tensor:$key, Kernel_Buffer:$buffer, Graph_SizesAttr:$indices,
                       Kernel_Buffer:$spare_order, Kernel_Buffer:$spare_keys);
  let assemblyFormat = [{
    $key `,` $buffer `` $indices `using` $spare_order `,` $spare_keys attr-dict `:` type($key) `,`
    type($buffer) `,` type($spare_order) `,` type($spare_keys)
  }];
}

def Kernel_ScoreOp : Kernel_Op<"score", [Pure, InKernel, SameOperandsAndResultType]> {
  let summary = "The sum of a product over one loop, where `lhs` does not use j, nor `rhs` i";
  let arguments = (ins Graph_Tensor:$lhs, Graph_Tensor:$rhs, Graph_Int:$loop);
  let results = (outs Graph_Tensor:$result);
  let assemblyFormat = "$lhs `,` $rhs `over` $loop attr-dict `:` type($result)";
}

// A norm has two columns, as graph.attention_norm has.
def Kernel_AttendOp : Kernel_Op<"attend", [Pure, InKernel, AllTypesMatch<["weight", "value", "result"]>]> {
  let summary = "Combines `value`, which does not use i, over the j where `mask` holds";
  let description = [{
    `sum` multiplies by the weights as they are, and `softmax` by their softmax. `norm` ignores
    `value`, and gives the logarithm of the sum of the weights' exponentials.
  }];
  let arguments = (ins Graph_Weighting:$kind, Graph_Tensor:$weight, Graph_Tensor:$mask, Graph_Tensor:$value);
  let results = (outs Graph_Tensor:$result);
  let assemblyFormat = "$kind $weight `,` $value `if` $mask `:` type($mask) attr-dict `:` type($result)";
}
