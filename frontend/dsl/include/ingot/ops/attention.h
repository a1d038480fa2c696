// Scaled dot-product attention.
#pragma once

#include <ingot/tensor.h>

namespace ingot {

struct AttentionOptions {
  /// Bools that broadcast to [..., queries, keys]. A key that is false has no effect, even if it
  /// holds a NaN, and a query without any key gives zeros.
  std::optional<Tensor> mask = {};
  /// Floats that broadcast likewise, and are added to the logits.
  std::optional<Tensor> bias = {};
  /// A query sees no key after its own. The last query's own key is the last one.
  bool causal = false;
  /// A query sees only keys that are less than this far from its own.
  std::optional<Dim> window = {};
  /// Multiplies the products; by default, 1 over the root of the queries' width.
  std::optional<double> scale = {};
};

/// softmax(scale * query key^T + bias) value, without ever storing the logits. The three are
/// [..., heads, length, width], and their leading axes broadcast. Keys and values may have fewer
/// heads than queries, of which each then serves a group of neighbours.
Tensor attention(const Operand& query, const Operand& key, const Operand& value,
                 const AttentionOptions& options = {});

} // namespace ingot
