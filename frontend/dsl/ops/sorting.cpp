#include "frontend/dsl/operands.h"

#include <ingot/ops.h>

namespace ingot {
namespace {

using detail::Call;
using graph::Val;

Val sorting_indices(Val x, int64_t axis, bool descending) {
  // Sorting the reversed line and reversing the result keeps equal elements in their order.
  graph::Axes order = graph::other_axes(axis, x.rank());
  order.push_back(axis);
  Val keys = transpose(descending ? flip(x, axis) : x, order);
  Val indices = transpose(x.builder().create<graph::ArgsortOp>(keys.type(), keys),
                          graph::inverse_permutation(order));
  if (!descending)
    return indices;
  return broadcast(x.builder().size(x.shape()[axis] - 1), x.shape(), {}) - flip(indices, axis);
}

} // namespace

Tensor sort(const Operand& x, int axis, bool descending) {
  Call call("sort", x);
  Val value = value_of(call, x);
  int64_t along = call.axis(axis, value.rank(), value.type());
  return call.result(gather(value, sorting_indices(value, along, descending), along));
}

Tensor argsort(const Operand& x, int axis, bool descending) {
  Call call("argsort", x);
  Val value = value_of(call, x);
  return call.result(
      sorting_indices(value, call.axis(axis, value.rank(), value.type()), descending));
}

TopK top_k(const Operand& x, const Dim& k, int axis) {
  Call call("top_k", x);
  Val value = value_of(call, x);
  int64_t along = call.axis(axis, value.rank(), value.type());
  Size count = detail::Access::size(k);
  require_at_most(call, 0, count, "needs a count of at least {}, not {}");
  require_at_most(call, count, value.shape()[along], "cannot take {} elements of {}");
  Val indices = slice(sorting_indices(value, along, /*descending=*/true), along, {.count = count});
  return {call.result(gather(value, indices, along)), call.result(indices)};
}

} // namespace ingot
