#include <ingot/nn/attention.h>

namespace ingot::nn {
namespace {

/// [batch, heads, sequences * capacity, width] to [batch, heads, sequences, 1, longest, width].
Tensor by_sequence(const Tensor& all, const Dim& sequences, const Dim& capacity,
                   const Dim& longest) {
  return slice(reshape(all, {all.dim(0), all.dim(1), sequences, 1, capacity, all.dim(3)}), -2,
               {.stop = longest});
}

} // namespace

KVCache::KVCache(const Scope& scope, const Dim& capacity, const KVCacheOptions& options,
                 Location location)
    : capacity_(capacity), sequences_(options.sequences),
      lengths_(
          scope.cache("length", i64, sequences_ == 1 ? Shape() : Shape{sequences_}, location)) {
  if (sequences_ != 1)
    selected_ = scope.cache("selected", i64, {}, location);
  Shape shape{options.batch, options.heads, sequences_ * capacity, options.width};
  for (int index = 0; index < options.layers; ++index) {
    keys_.push_back((scope / index).cache("keys", options.dtype, shape, location));
    values_.push_back((scope / index).cache("values", options.dtype, shape, location));
  }
}

std::pair<Variable, Variable> KVCache::layer(const CallSite& site, int index) const {
  if (index < 0 || index >= std::ssize(keys_))
    site.fail("the cache has no layer " + std::to_string(index));
  return {keys_[index], values_[index]};
}

Tensor KVCache::selected(Location location) const {
  return selected_ ? selected_->value(location) : zeros(i64, {}, location);
}

void KVCache::select(const Operand& sequence) const {
  CallSite site("nn::KVCache", sequence.location());
  Tensor index = cast(sequence, i64);
  check((index >= 0) & (index < sequences_), "there is no sequence {} among {}",
        {index, sequences_});
  if (selected_)
    selected_->assign(index);
}

Tensor KVCache::length(Location location) const {
  CallSite site("nn::KVCache", location);
  return selected_ ? take(lengths_, *selected_, 0) : lengths_.value();
}

void KVCache::set_length(const Tensor& length) const {
  lengths_.assign(selected_ ? where(arange(sequences_) == *selected_, length, lengths_) : length);
}

void KVCache::truncate(const Operand& count) const {
  CallSite site("nn::KVCache", count.location());
  Tensor kept = cast(count, i64), held = length();
  check((kept >= 0) & (kept <= held), "cannot keep {} of the cache's {} tokens", {kept, held});
  set_length(kept);
}

Steps KVCache::extend(const Dim& count, Location location) const {
  CallSite site("nn::KVCache", location);
  Tensor start = length(), end = start + count, first = selected() * capacity_;
  check(end <= capacity_, "{} tokens do not fit in a context of {}", {end, capacity_});
  Dim filled = as_dim(end, capacity_);
  set_length(end);

  auto with = [=, *this](const Variable& earlier, const Tensor& added) {
    earlier.assign(update_slice(earlier, -2, first + start, cast(added, earlier.dtype())));
    return selected_ ? dynamic_slice(earlier, -2, first, filled)
                     : slice(earlier, -2, {.stop = filled});
  };
  return {start + arange(count),
          [=, *this](const CallSite& caller, int index, const Tensor& query, const Tensor& key,
                     const Tensor& value, const AttentionOptions& options) {
            auto [keys, values] = layer(caller, index);
            Tensor all_keys = with(keys, key);
            return attention(query, all_keys, with(values, value), options);
          }};
}

// Attention runs over all sequences, so that it reads the cache where it lies. The mask leaves the
// idle ones no key, and it skips those.
Steps KVCache::extend_each(const Operand& sequences) const {
  CallSite site("nn::KVCache", sequences.location());
  if (sequences.tensor().rank() != 1 || !is_integer(sequences.tensor().dtype()))
    site.fail("needs a list of integers, not " + sequences.tensor().type_name());
  Tensor chosen = cast(sequences, i64), lengths = reshape(lengths_, {sequences_});
  check((chosen >= 0) & (chosen < sequences_), "there is no sequence {} among {}",
        {chosen, sequences_});
  Tensor added = scatter_add(zeros(i64, {sequences_}), chosen, 1, 0);
  check(added <= 1, "sequence {} is named twice", {arange(sequences_)});
  Tensor ends = added * (lengths + 1), starts = take(lengths, chosen, 0);
  check(ends <= capacity_, "{} tokens do not fit in a context of {}", {ends, capacity_});
  Dim longest = as_dim(max(ends), capacity_);
  lengths_.assign(reshape(lengths + added, lengths_.shape()));
  Tensor step_of = scatter(zeros(i64, {sequences_}), chosen, arange(chosen.dim(0)), 0);
  Tensor places = reshape(chosen * capacity_ + starts, {1, 1, chosen.dim(0), 1});

  auto with = [=, *this](const Variable& earlier, const Tensor& rows) {
    earlier.assign(scatter(earlier, places, cast(rows, earlier.dtype()), -2));
    return by_sequence(earlier.value(), sequences_, capacity_, longest);
  };
  return {
      starts, [=, *this](const CallSite& caller, int index, const Tensor& query, const Tensor& key,
                         const Tensor& value, const AttentionOptions& options) {
        if (options.mask || options.bias || query.rank() != 4)
          caller.fail("steps of several sequences need queries of [batch, heads, steps, width], "
                      "and take no mask or bias");
        auto [keys, values] = layer(caller, index);
        Tensor distance = reshape(ends - 1, {sequences_, 1, 1, 1}) - arange(longest);
        Tensor mask =
            options.window ? (distance >= 0) & (distance < *options.window) : distance >= 0;
        Dim batch = query.dim(0), heads = keys.shape()[1], group = query.dim(1) / heads;
        Tensor own =
            reshape(take(query, step_of, 2), {batch, heads, group, sequences_, 1, query.dim(3)});
        Tensor all_keys = with(keys, key);
        Tensor result = attention(transpose(own, {0, 1, 3, 2, 4, 5}), all_keys, with(values, value),
                                  {.mask = mask, .scale = options.scale});
        result = transpose(take(result, chosen, 2), {0, 1, 3, 2, 4, 5});
        return reshape(result, {batch, query.dim(1), chosen.dim(0), result.dim(-1)});
      }};
}

} // namespace ingot::nn
