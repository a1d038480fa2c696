#include "stdlib/support.h"

#include <ingot/nn/attention.h>

#include <algorithm>
#include <numeric>

namespace ingot::nn {
namespace {

Tensor swap_steps_and_heads(const Tensor& x) {
  std::vector<int> order(x.rank());
  std::iota(order.begin(), order.end(), 0);
  std::iter_swap(order.end() - 3, order.end() - 2);
  return transpose(x, order);
}

} // namespace

Tensor split_heads(const Operand& x, std::int64_t heads) {
  CallSite site("nn::split_heads", x.location());
  Shape shape = x.tensor().shape();
  if (shape.size() < 2 || heads < 1 || shape.back() % heads != 0)
    site.fail("cannot split " + x.tensor().type_name() + " into " + std::to_string(heads) +
              " heads");
  shape.back() = shape.back() / heads;
  shape.insert(shape.end() - 1, heads);
  return swap_steps_and_heads(reshape(x, shape));
}

Tensor merge_heads(const Operand& x) {
  CallSite site("nn::merge_heads", x.location());
  Dim width = x.tensor().dim(-3) * x.tensor().dim(-1);
  Tensor moved = swap_steps_and_heads(x.tensor());
  Shape shape = moved.shape();
  shape.pop_back();
  shape.back() = width;
  return reshape(moved, shape);
}

Steps::Steps(const Dim& count, Location location) : positions_(arange(count, location)) {}

Tensor Steps::attend(int layer, const Operand& query, const Operand& key, const Operand& value,
                     const AttentionOptions& options) const {
  CallSite site("nn::Steps::attend", query.location());
  if (keys_.empty())
    return attention(query, key, value, options);
  if (layer < 0 || layer >= std::ssize(keys_))
    site.fail("the cache has no layer " + std::to_string(layer));
  auto with = [&](const Variable& earlier, const Operand& added) {
    require_extent(site, added.tensor(), -2, positions_.dim(0));
    earlier.assign(update_slice(earlier, -2, start_, cast(added, earlier.dtype())));
    return slice(earlier, -2, {.stop = end_});
  };
  Tensor keys = with(keys_[layer], key);
  return attention(query, keys, with(values_[layer], value), options);
}

KVCache::KVCache(const Scope& scope, const Dim& capacity, const KVCacheOptions& options,
                 Location location)
    : capacity_(capacity), length_(scope.cache("length", i64, {}, location)) {
  Shape shape{options.batch, options.heads, capacity, options.width};
  for (int layer = 0; layer < options.layers; ++layer) {
    keys_.push_back((scope / layer).cache("keys", options.dtype, shape, location));
    values_.push_back((scope / layer).cache("values", options.dtype, shape, location));
  }
}

Steps KVCache::extend(const Dim& count, Location location) const {
  CallSite site("nn::KVCache", location);
  Steps steps;
  steps.keys_ = keys_;
  steps.values_ = values_;
  steps.start_ = length_.value();
  steps.positions_ = steps.start_ + arange(count);
  Tensor end = steps.start_ + count;
  check(end <= capacity_, "{} tokens do not fit in a context of {}", {end, capacity_});
  steps.end_ = as_dim(end, capacity_);
  length_.assign(end);
  return steps;
}

void KVCache::truncate(const Operand& count) const {
  CallSite site("nn::KVCache", count.location());
  Tensor kept = cast(count, i64);
  check((kept >= 0) & (kept <= length_), "cannot keep {} of the cache's {} tokens",
        {kept, length_});
  length_.assign(kept);
}

} // namespace ingot::nn
