// Choosing a language model's next token.
#pragma once

#include <ingot/tensor.h>

namespace ingot::nn {

/// Numbers, or scalars that a call gives. They apply in this order.
struct Sampling {
  /// A token that has occurred has its logit divided by this if positive, and else multiplied.
  Operand repeat_penalty = 1;
  /// Its logit then loses the first for each time that it has occurred, and the second once.
  Operand frequency_penalty = 0, presence_penalty = 0;
  /// At 0 the largest logit wins, and the first of equals.
  Operand temperature = 1;
  /// Keeps this many of the likeliest tokens, and of equals the first; 0 keeps all.
  Operand top_k = 0;
  /// Of what is left, keeps the likeliest up to the one with which their share reaches this.
  Operand top_p = 1;
  /// Keeps those that are at least this share as likely as the likeliest, which always stays.
  Operand min_p = 0;
};

/// Draws an i64 scalar from `logits` [vocabulary], with a u64 key. `counts` says how often each
/// token has occurred. A NaN counts as minus infinity, and settings out of range fail the call.
Tensor sample(const Operand& logits, const Operand& counts, const Operand& key,
              const Sampling& settings = {});

} // namespace ingot::nn
