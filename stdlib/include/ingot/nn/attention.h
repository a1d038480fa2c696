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
  std::int64_t batch = 1;
  DType dtype = f32;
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
  Steps() = default;

  std::vector<Variable> keys_, values_; // none without a cache
  Tensor start_, positions_;
  Dim end_;
};

/// The keys and values of the tokens so far. Each context has its own, and updates it in place.
class KVCache {
public:
  /// `capacity` is a number, or a size that is fixed per context.
  KVCache(const Scope& scope, const Dim& capacity, const KVCacheOptions& options,
          Location location = Location::current());

  /// Makes room for `count` more tokens. If there is none, the call fails.
  Steps extend(const Dim& count, Location location = Location::current()) const;

  /// Forgets all but the first `count` tokens. More than it holds fail the call.
  void truncate(const Operand& count) const;

  /// The number of tokens, an i64 scalar.
  const Variable& length() const { return length_; }

private:
  Dim capacity_;
  Variable length_;
  std::vector<Variable> keys_, values_;
};

} // namespace ingot::nn
