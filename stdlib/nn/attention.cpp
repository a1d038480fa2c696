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
  if (!attend_)
    return attention(query, key, value, options);
  for (const Operand* added : {&key, &value})
    require_extent(site, added->tensor(), -2, positions_.dim(0));
  return attend_(site, layer, query.tensor(), key.tensor(), value.tensor(), options);
}

} // namespace ingot::nn
