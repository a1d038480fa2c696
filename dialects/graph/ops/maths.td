// Functions of floats beyond exp, log and tanh. Special cases are those of C's functions.

def Graph_Expm1Op : Graph_UnaryOp<"expm1", "exp(x) - 1", "is_float", [Derivative]>;
def Graph_SinOp : Graph_UnaryOp<"sin", "Sine", "is_float", [Derivative]>;
def Graph_CosOp : Graph_UnaryOp<"cos", "Cosine", "is_float", [Derivative]>;
def Graph_Atan2Op : Graph_BinaryOp<"atan2", "The angle of the point (rhs, lhs)", "is_float", [Derivative]>;
def Graph_ErfOp : Graph_UnaryOp<"erf", "Error function", "is_float", [Derivative]>;
def Graph_ErfcOp : Graph_UnaryOp<"erfc", "1 - erf(x)", "is_float", [Derivative]>;

// The rest are composites, which no back end sees. Their decompositions are for f32 and f64.
defvar Decomposed = [Derivative, DeclareOpInterfaceMethods<Graph_Composite>];

class Graph_FunctionOp<string mnemonic, string doc> : Graph_UnaryOp<mnemonic, doc, "is_float", Decomposed>;

def Graph_Log1pOp : Graph_FunctionOp<"log1p", "log(1 + x)">;
def Graph_Log2Op : Graph_FunctionOp<"log2", "Logarithm to base 2">;
def Graph_Log10Op : Graph_FunctionOp<"log10", "Logarithm to base 10">;
def Graph_CbrtOp : Graph_FunctionOp<"cbrt", "Cube root">;
def Graph_SigmoidOp : Graph_FunctionOp<"sigmoid", "1 / (1 + exp(-x))">;
def Graph_TanOp : Graph_FunctionOp<"tan", "Tangent">;
def Graph_AsinOp : Graph_FunctionOp<"asin", "Inverse sine">;
def Graph_AcosOp : Graph_FunctionOp<"acos", "Inverse cosine">;
def Graph_SinhOp : Graph_FunctionOp<"sinh", "Hyperbolic sine">;
def Graph_CoshOp : Graph_FunctionOp<"cosh", "Hyperbolic cosine">;
def Graph_AsinhOp : Graph_FunctionOp<"asinh", "Inverse hyperbolic sine">;
def Graph_AcoshOp : Graph_FunctionOp<"acosh", "Inverse hyperbolic cosine">;
def Graph_AtanhOp : Graph_FunctionOp<"atanh", "Inverse hyperbolic tangent">;
def Graph_HypotOp : Graph_BinaryOp<"hypot", "The length of (lhs, rhs)", "is_float", Decomposed>;
def Graph_LgammaOp : Graph_FunctionOp<"lgamma", "Logarithm of the gamma function's magnitude">;

def Graph_PolygammaOp : Graph_ElementwiseOp<"polygamma", !listconcat([SameOperandsAndResultType], Decomposed)> {
  let summary = "Derivative `order + 1` of lgamma, for an order from 0 to 8";
  let description = [{
    At a zero, the limit from that zero's side. At a negative integer, infinity for an odd order
    and NaN for an even one.
  }];
  let arguments = (ins Graph_Tensor:$input, Graph_Int:$order);
  let assemblyFormat = "$input `order` $order attr-dict `:` type($result)";
}

def Graph_GammaSampleOp : Graph_BinaryOp<"gamma_sample",
    "rhs, as a sample of the gamma distribution of shape lhs: as that moves, it keeps its quantile",
    "is_float", Decomposed>;
