// The graph dialect, with its types, attributes and interfaces.
#ifndef INGOT_GRAPH_BASE_TD
#define INGOT_GRAPH_BASE_TD

include "mlir/IR/AttrTypeBase.td"
include "mlir/IR/EnumAttr.td"
include "mlir/IR/OpBase.td"

def Graph_Dialect : Dialect {
  let name = "graph";
  let cppNamespace = "::ingot::graph";
  let summary = "A model as a pure, typed dataflow graph";
  let useDefaultAttributePrinterParser = 1;
  let extraClassDeclaration = [{
    ::mlir::Type parseType(::mlir::DialectAsmParser& parser) const override;
    void printType(::mlir::Type type, ::mlir::DialectAsmPrinter& printer) const override;
    void register_types();

    /// What the `graph.extern` ops of this context stand for.
    ::std::vector<::std::shared_ptr<const ExternDefinition>> definitions;
  }];
}

class Graph_Enum<string name, string summary, list<string> cases>
    : I32EnumAttr<name, summary,
                  !foreach(i, !range(cases), I32EnumAttrCase<cases[i], i, cases[i]>)> {
  let cppNamespace = "::ingot::graph";
}

def Graph_Comparison : Graph_Enum<"Comparison", "comparison", ["eq", "ne", "lt", "le", "gt", "ge"]>;
def Graph_Reduction : Graph_Enum<"Reduction", "reduction", ["sum", "prod", "max", "min"]>;
def Graph_Update : Graph_Enum<"Update", "kind of update", ["set", "add"]>;
def Graph_AttentionInput : Graph_Enum<"AttentionInput", "input of attention", ["query", "key", "value"]>;
def Graph_Weighting : Graph_Enum<"Weighting", "kind of weighting", ["sum", "softmax", "norm"]>;
def Graph_Role : Graph_Enum<"Role", "role of a variable", ["parameter", "state"]>;
def Graph_Format : Graph_Enum<"Format", "format of storage",
    ["f16", "bf16", "q8_0", "q4_0", "q4_1", "q5_0", "q5_1", "q2_k", "q3_k", "q4_k", "q5_k", "q6_k",
     "iq4_nl"]>;
def Graph_Collective : Graph_Enum<"Collective", "collective", ["all_reduce", "reduce_scatter", "all_gather"]>;
def Graph_Part : Graph_Enum<"Part", "part of a convolution", ["input", "weight", "output"]>;

// I64Attr, read as a signed number.
def Graph_Int : TypedSignlessIntegerAttrBase<I64, "int64_t", "64-bit integer"> {
  let convertFromStorage = "$_self.getInt()";
}

def Graph_SizesParameter : AttrOrTypeParameter<"::ingot::Sizes", "sizes"> {
  let cppAccessorType = "::llvm::ArrayRef<::ingot::Size>";
}

def Graph_Tensor : TypeDef<Graph_Dialect, "Tensor"> {
  let summary = "tensor";
  let description = [{
    An element type and symbolic extents: `f32[batch, 784]`. The bounds of the named sizes stand in
    the model's `graph.dim` ops.
  }];
  let typeName = "graph.tensor";
  let parameters = (ins "::ingot::DType":$dtype, Graph_SizesParameter:$shape);
  let extraClassDeclaration = [{
    static ::mlir::Type parse(::mlir::AsmParser& parser);
    void print(::mlir::AsmPrinter& printer) const;
    std::string str() const;

    int64_t rank() const { return static_cast<int64_t>(getShape().size()); }
    Size elements() const { return product(getShape()); }
    bool is_static() const;
    TensorType with(DType dtype) const;
    TensorType with(::llvm::ArrayRef<Size> shape) const;
  }];
}

def Graph_SizeAttr : AttrDef<Graph_Dialect, "Size"> {
  let mnemonic = "size";
  let parameters = (ins AttrParameter<"::ingot::Size", "", "const ::ingot::Size&">:$value);
  let hasCustomAssemblyFormat = 1;
  let constBuilderCall = "::ingot::graph::SizeAttr::get($_builder.getContext(), $0)";
  let returnType = "::ingot::Size";
  let convertFromStorage = "$_self.getValue()";
}

def Graph_SizesAttr : AttrDef<Graph_Dialect, "Sizes"> {
  let mnemonic = "sizes";
  let parameters = (ins Graph_SizesParameter:$value);
  let hasCustomAssemblyFormat = 1;
  let constBuilderCall =
      "::ingot::graph::SizesAttr::get($_builder.getContext(), ::ingot::Sizes($0))";
  let returnType = "::llvm::ArrayRef<::ingot::Size>";
  let convertFromStorage = "$_self.getValue()";
}

def Graph_StorageAttr : AttrDef<Graph_Dialect, "Storage"> {
  let summary = "How a variable's values are kept in less memory than its type would take";
  let description = "Blocks run along `axis`. dialects/graph/storage.h describes the formats.";
  let mnemonic = "storage";
  let parameters = (ins EnumParameter<Graph_Format>:$format, "int64_t":$axis);
  let assemblyFormat = "`<` $format `along` $axis `>`";
}

def Graph_ShapeRule : OpInterface<"ShapeRule"> {
  let cppNamespace = "::ingot::graph";
  let description = "An op's one shape rule, which both the builder and the verifier apply.";
  let methods = [
    InterfaceMethod<[{
      The type of the result, or why the op is wrong. Of the type that the result has now, the rule
      reads only what the operands leave open, such as a reshape's new shape.
    }], "::ingot::graph::Inferred", "infer">
  ];
  let verify = "return ::ingot::graph::verify_shape_rule($_op);";
}

def Graph_Differentiable : OpInterface<"Differentiable"> {
  let cppNamespace = "::ingot::graph";
  let methods = [
    InterfaceMethod<[{
      Given the gradient `g` of the result, builds its contribution to the gradient of one
      floating-point operand.
    }], "::ingot::graph::Val", "pull_back", (ins "unsigned":$operand, "::ingot::graph::Val":$g)>
  ];
}

def Graph_Batchable : OpInterface<"Batchable"> {
  let cppNamespace = "::ingot::graph";
  let methods = [
    InterfaceMethod<[{
      Builds the op's results for a whole batch, along a new first axis. At least one operand varies
      over the batch. Elementwise ops need no rule.
    }], "::ingot::graph::Val", "batch", (ins "::ingot::graph::Batch&":$v)>
  ];
}

def Graph_Nested : OpInterface<"Nested"> {
  let cppNamespace = "::ingot::graph";
  let description = "An op with any number of results, whose regions see the values around it.";
  let methods = [
    InterfaceMethod<"Calls `visit` for each value that a result or a region's argument comes from.",
                    "void", "for_each_source",
                    (ins "::mlir::Value":$value, "::llvm::function_ref<void(::mlir::Value)>":$visit)>,
    InterfaceMethod<"Passes the gradients of the results on to the operands and captured values.",
                    "void", "pull_back", (ins "::ingot::graph::Backward&":$backward)>,
    InterfaceMethod<"Builds the op for a whole batch, and records its results.",
                    "void", "batch", (ins "::ingot::graph::Batch&":$v)>
  ];
}

def Graph_Composite : OpInterface<"Composite"> {
  let cppNamespace = "::ingot::graph";
  let methods = [
    InterfaceMethod<"Builds the op's meaning from simpler ops.",
                    "::ingot::graph::Val", "decompose", (ins "::ingot::graph::Builder&":$b)>
  ];
}

// Each element of the result depends only on the operands' elements at the same index. Kernels use
// these ops on scalars.
def Graph_Elementwise : NativeOpTrait<"Elementwise"> { let cppNamespace = "::ingot::graph"; }

#endif
