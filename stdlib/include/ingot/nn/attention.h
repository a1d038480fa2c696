// What attention needs around it: heads, and a cache of keys and values.
#pragma once

#include <ingot/ops.h>

namespace ingot::nn {

/// [..., steps, heads * width] to [..., heads, steps, width], and back.
Tensor split_heads(const Operand& x, std::int64_t heads);
Tensor merge_heads(const Operand& x);

struct KVCacheOptions {
  int layers = 1;
  std::int64_t heads = 1; ///< of keys and values
  std::int64_t width = 1; ///< of one head
  std::int64_t batch = 1; ///< texts that always have one length
  DType dtype = f32;
  Dim sequences = 1; ///< texts with lengths of their own; a number, or a size fixed per context
};

class KVCache;

/// The tokens of one call, which follow those in a cache, if there is one.
class Steps {
public:
  /// Tokens that follow nothing.
  explicit Steps(const Dim& count, Location location = Location::current());

  /// i64 [count]
  const Tensor& positions() const { return positions_; }

  /// Attention over the earlier keys and values of a layer, and these, which it adds to the cache.
  /// Its time follows the tokens so far, not the cache's capacity.
  Tensor attend(int layer, const Operand& query, const Operand& key, const Operand& value,
                const AttentionOptions& options = {.causal = true}) const;

private:
  friend class KVCache;
  using Attend =
      std::function<Tensor(const CallSite&, int layer, const Tensor& query, const Tensor& key,
                           const Tensor& value, const AttentionOptions&)>;
  Steps(Tensor positions, Attend attend) : positions_(positions), attend_(std::move(attend)) {}

  Tensor positions_;
  Attend attend_; // none without a cache
};

/// The keys and values of the tokens so far. Each context has its own, and updates it in place.
/// Of several sequences one is selected, at first number 0, and only extend_each() sees the others.
class KVCache {
public:
  /// `capacity` is a number, or a size that is fixed per context.
  KVCache(const Scope& scope, const Dim& capacity, const KVCacheOptions& options,
          Location location = Location::current());

  /// Makes room for `count` more tokens. If there is none, the call fails.
  Steps extend(const Dim& count, Location location = Location::current()) const;

  /// Makes room for one more token in each of these distinct sequences, integers [count]. Each step
  /// then attends to its own sequence alone, and its attention takes no mask or bias.
  Steps extend_each(const Operand& sequences) const;

  /// One out of range fails the call.
  void select(const Operand& sequence) const;
  /// An i64 scalar.
  Tensor selected(Location location = Location::current()) const;

  /// Forgets all but the first `count` tokens. More than it holds fail the call.
  void truncate(const Operand& count) const;

  /// The number of tokens, an i64 scalar.
  Tensor length(Location location = Location::current()) const;

private:
  void set_length(const Tensor& length) const;
  /// A layer's keys and values.
  std::pair<Variable, Variable> layer(const CallSite& site, int index) const;

  Dim capacity_, sequences_;
  Variable lengths_;
  std::optional<Variable> selected_; // none for one sequence
  /// Each is [batch, heads, sequences * capacity, width].
  std::vector<Variable> keys_, values_;
};

} // namespace ingot::nn
