// Attention and its derivatives: composites with a kernel that never stores a score.
//
// With the same leading axes throughout, `query` is [i, d], `key` is [j, d], `value` is [j, e], and
// `mask` and `bias` are [i, j]. The logits are query.key + bias. A position where the mask is false
// has no effect, whatever it holds.

class Graph_AttentionFamilyOp<string mnemonic, string doc, list<string> names,
                              dag attributes = (ins), string before = "">
    : Graph_ValueOp<mnemonic, [Pure, Derivative, Batches, DeclareOpInterfaceMethods<Graph_Composite>]> {
  let summary = doc;
  let arguments = !con((ins Graph_Tensor:$query, Graph_Tensor:$key, Graph_Tensor:$mask,
                            Graph_Tensor:$bias),
                       !dag(ins, !listsplat(Graph_Tensor, !size(names)), names), attributes);
  let assemblyFormat =
      before # " $query `,` $key `,` $mask `,` $bias" # !interleave(!foreach(n, names, " `,` $" # n), "") #
      " attr-dict `:` type($query) `,` type($key) `,` type($mask) `,` type($bias)" #
      !interleave(!foreach(n, names, " `,` type($" # n # ")"), "") # " `->` type($result)";
}

def Graph_AttentionOp : Graph_AttentionFamilyOp<"attention",
    "softmax(logits) times `value`, or zeros for a row with nothing in its mask", ["value"]>;

// The result is [i, 2], and its two parts add up to that: the largest logit, and the rest, which a
// huge logit would swallow.
def Graph_AttentionNormOp : Graph_AttentionFamilyOp<"attention_norm",
    "log(sum(exp(logits))) for each row", []>;

def Graph_AttentionGradientOp : Graph_AttentionFamilyOp<"attention_gradient",
    "The gradient of one input of attention",
    ["value", "gradient", "norm", "mean"], (ins Graph_AttentionInput:$input), "$input"> {
  let description = [{
    `gradient` is that of the result. For each row, `norm` is its `attention_norm`, and `mean` the
    sum of the result times its gradient.
  }];
}
