#include "frontend/dsl/operands.h"

#include <ingot/ops.h>

#include <bit>
#include <cmath>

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

/// The indices of the `k` largest floats of each line, which lie in the blocks with the `most`
/// largest maxima. So only those maxima and those blocks are sorted, rather than the line.
Tensor top_indices_by_blocks(const Tensor& x, const Dim& k, int64_t most, int64_t width) {
  const Dim blocks = maximum((x.dim(-1) + width - 1) / width, most);
  std::vector<PadWidth> widths(x.rank());
  widths.back().after = most * width;
  const Tensor padded =
      dynamic_slice(pad(x, widths, PadMode::constant, -INFINITY), -1, 0, blocks * width);
  auto lines_of = [&](const Shape& last) {
    Shape shape = x.shape();
    shape.pop_back();
    shape.insert(shape.end(), last.begin(), last.end());
    return shape;
  };
  auto best_of = [](const Tensor& keys, const Dim& count) {
    return slice(argsort(keys, -1, true), -1, {0, count});
  };
  // In their own order again, so that the first of equal elements still wins.
  const Tensor chosen = sort(best_of(max(reshape(padded, lines_of({blocks, width})), -1), most));
  const Tensor candidates =
      reshape(expand_dims(chosen * width, -1) + arange(width), lines_of({most * width}));
  return take_along_axis(candidates, best_of(take_along_axis(padded, candidates, -1), k), -1);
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
  const int64_t most = std::max<int64_t>(bounds_of(k).max, 1);
  const int64_t share = bounds_of(x.tensor().dim(axis)).max / most;
  if (share >= 128 && along == value.rank() - 1 && value.rank() < graph::max_rank &&
      is_floating(x.tensor().dtype())) {
    CallSite site("top_k", x.location());
    const auto width = std::bit_floor(static_cast<uint64_t>(std::sqrt(2 * share)));
    const Tensor indices = top_indices_by_blocks(stop_gradient(x), k, most, width);
    return {take_along_axis(x, indices, -1), indices};
  }
  Val indices = slice(sorting_indices(value, along, /*descending=*/true), along, {.count = count});
  return {call.result(gather(value, indices, along)), call.result(indices)};
}

} // namespace ingot
