// Elementwise maths. Operands have the result's shape: the DSL makes broadcasts and casts explicit.

class Graph_ElementwiseOp<string mnemonic, list<Trait> traits>
    : Graph_ValueOp<mnemonic, !listconcat([Pure, Graph_Elementwise], traits)>;

// An op whose operands and result have one type. `accepts` names a predicate on its element type.
class Graph_UniformOp<string mnemonic, string doc, string accepts, list<Trait> traits>
    : Graph_ElementwiseOp<mnemonic, !listconcat([SameOperandsAndResultType], traits)> {
  let summary = doc;
  let extraClassDefinition =
      "Inferred $cppClass::infer() { return infer_uniform(*this, " # accepts # "); }";
}

class Graph_UnaryOp<string mnemonic, string doc, string accepts, list<Trait> traits = []>
    : Graph_UniformOp<mnemonic, doc, accepts, traits> {
  let arguments = (ins Graph_Tensor:$input);
  let assemblyFormat = "$input attr-dict `:` type($result)";
}

class Graph_BinaryOp<string mnemonic, string doc, string accepts, list<Trait> traits = []>
    : Graph_UniformOp<mnemonic, doc, accepts, traits> {
  let arguments = (ins Graph_Tensor:$lhs, Graph_Tensor:$rhs);
  let assemblyFormat = "$lhs `,` $rhs attr-dict `:` type($result)";
}

def Graph_AddOp : Graph_BinaryOp<"add", "Sum; integers wrap", "is_number", [Commutative, Derivative]>;
def Graph_SubOp : Graph_BinaryOp<"sub", "Difference; integers wrap", "is_number", [Derivative]>;
def Graph_MulOp : Graph_BinaryOp<"mul", "Product; integers wrap", "is_number", [Commutative, Derivative]>;
def Graph_DivOp : Graph_BinaryOp<"div", "Quotient", "is_float", [Derivative]>;
def Graph_QuotientOp : Graph_BinaryOp<"quotient", "Integer quotient, towards zero; 0 for a divisor of 0, and it wraps", "is_integer">;
def Graph_RemOp : Graph_BinaryOp<"rem", "Exact remainder with the dividend's sign; for an integer divisor of 0, 0", "is_number", [Derivative]>;
def Graph_PowOp : Graph_BinaryOp<"pow", "Power, with the special cases of C's pow; integers wrap, and truncate for a negative exponent", "is_number", [Derivative]>;
def Graph_MaxOp : Graph_BinaryOp<"max", "The larger; NaN wins, and +0 beats -0", "is_any", [Commutative, Derivative]>;
def Graph_MinOp : Graph_BinaryOp<"min", "The smaller; NaN wins, and -0 beats +0", "is_any", [Commutative, Derivative]>;

def Graph_NegOp : Graph_UnaryOp<"neg", "Negation; integers wrap", "is_number", [Derivative]>;
def Graph_AbsOp : Graph_UnaryOp<"abs", "Magnitude; integers wrap", "is_number", [Derivative]>;
def Graph_SqrtOp : Graph_UnaryOp<"sqrt", "Square root", "is_float", [Derivative]>;
def Graph_ExpOp : Graph_UnaryOp<"exp", "Exponential", "is_float", [Derivative]>;
def Graph_LogOp : Graph_UnaryOp<"log", "Natural logarithm", "is_float", [Derivative]>;
def Graph_TanhOp : Graph_UnaryOp<"tanh", "Hyperbolic tangent", "is_float", [Derivative]>;

class Graph_RoundingOp<string mnemonic, string doc> : Graph_UnaryOp<mnemonic, doc, "is_float", [Derivative]> {
  let extraClassDefinition = [{
    Inferred $cppClass::infer() { return infer_uniform(*this, is_float); }
    Val $cppClass::pull_back(unsigned, Val g) { return g.filled(0); }
  }];
}

def Graph_FloorOp : Graph_RoundingOp<"floor", "Rounds down">;
def Graph_CeilOp : Graph_RoundingOp<"ceil", "Rounds up">;
def Graph_TruncOp : Graph_RoundingOp<"trunc", "Rounds towards zero">;
def Graph_RoundOp : Graph_RoundingOp<"round", "Rounds to nearest, and a half to even">;

def Graph_AndOp : Graph_BinaryOp<"and", "Bitwise and", "is_bits", [Commutative]>;
def Graph_OrOp : Graph_BinaryOp<"or", "Bitwise or", "is_bits", [Commutative]>;
def Graph_XorOp : Graph_BinaryOp<"xor", "Bitwise exclusive or", "is_bits", [Commutative]>;
def Graph_ShiftRightOp : Graph_BinaryOp<"shift_right",
    "Right shift, which keeps a sign; an amount outside the width shifts every bit out", "is_integer">;

def Graph_ShiftLeftOp : Graph_BinaryOp<"shift_left",
    "Left shift; an amount outside the width shifts every bit out", "is_integer">;

def Graph_StopGradientOp : Graph_UnaryOp<"stop_gradient", "The input, which gradients do not reach", "is_any">;

def Graph_CompareOp : Graph_ElementwiseOp<"compare", [AllTypesMatch<["lhs", "rhs"]>]> {
  let summary = "Comparison; with a NaN, only `ne` holds";
  let arguments = (ins Graph_Comparison:$kind, Graph_Tensor:$lhs, Graph_Tensor:$rhs);
  let assemblyFormat = "$kind $lhs `,` $rhs attr-dict `:` type($lhs) `->` type($result)";
}

def Graph_SelectOp : Graph_ElementwiseOp<"select", [AllTypesMatch<["on_true", "on_false", "result"]>,
                                                    Derivative]> {
  let summary = "One of two values, by a condition";
  let arguments = (ins Graph_Tensor:$condition, Graph_Tensor:$on_true, Graph_Tensor:$on_false);
  let assemblyFormat = [{
    $condition `,` $on_true `,` $on_false attr-dict `:` type($condition) `->` type($result)
  }];
}

def Graph_CastOp : Graph_ElementwiseOp<"cast", [Derivative]> {
  let summary = "Conversion to another element type";
  let description = [{
    To a float: rounds to nearest; an integer goes to f16 or bf16 through f64.
    Float to integer: truncates and saturates, and NaN gives 0.
    Integer to integer: wraps. To bool: whether the value differs from 0.
  }];
  let arguments = (ins Graph_Tensor:$input);
  let assemblyFormat = "$input attr-dict `:` type($input) `->` type($result)";
}

def Graph_BitcastOp : Graph_ElementwiseOp<"bitcast", []> {
  let summary = "The same bits as another numeric type of the same width";
  let arguments = (ins Graph_Tensor:$input);
  let assemblyFormat = "$input attr-dict `:` type($input) `->` type($result)";
}
