#include "frontend/dsl/operands.h"

#include <ingot/ops.h>

#include <cmath>

namespace ingot {
namespace {

using detail::Access;
using detail::Call;
using graph::Range;
using graph::Val;

// These use the bounds, so that a slice that always fits keeps a plain extent.
Size least(const Call& call, const Size& a, const Size& b) {
  Interval spare = call.range(b - a);
  return spare.min >= 0 ? a : spare.max <= 0 ? b : min_size(a, b);
}

Size greatest(const Call& call, const Size& a, const Size& b) {
  Interval spare = call.range(b - a);
  return spare.min >= 0 ? b : spare.max <= 0 ? a : max_size(a, b);
}

/// A bound of a slice, counted from the front.
Size from_front(const Call& call, const Dim& bound, const Size& extent) {
  Size size = Access::size(bound);
  Interval range = call.range(size);
  if (range.min < 0 && range.max >= 0)
    call.fail("the bound {} may count from either end; keep it on one side with maximum()", size);
  return range.max < 0 ? extent + size : size;
}

/// Only the side that leaves elements has to be clamped: past the other, the count is 0 anyway.
Range resolve(const Call& call, const Slice& slice, const Size& extent) {
  if (slice.step == 0 || slice.step < -graph::max_elements || slice.step > graph::max_elements)
    call.fail("cannot take steps of {}", slice.step);
  bool forwards = slice.step > 0;
  Size low = forwards ? 0 : -1, high = low + extent;
  if (const std::optional<Dim>& bound = forwards ? slice.start : slice.stop)
    low = greatest(call, from_front(call, *bound, extent), low);
  if (const std::optional<Dim>& bound = forwards ? slice.stop : slice.start)
    high = least(call, from_front(call, *bound, extent), high);
  Size count = greatest(call, ceil_div(high - low, std::abs(slice.step)), 0);
  return {.start = forwards ? low : high, .count = count, .step = slice.step};
}

/// An i64 scalar, behind a check that `length` elements from there fit in `extent`.
Val checked_start(const Call& call, const Operand& start, const Size& length, const Size& extent) {
  Val given = value_of(call, start);
  if (!is_integer(given.dtype()) || given.rank() != 0)
    call.fail("needs an integer scalar to start at, not {}", given.type());
  if (call.range(extent - length).max < 0)
    call.fail("{} elements do not fit in an axis of extent {}", length, extent);
  Val index = convert(given, i64), limit = call.b.size(extent), zero = index.filled(0),
      position = index;
  if (graph::is_signed(given.dtype())) {
    Val negative = index < zero;
    position = select(negative, index + limit, index);
  }
  Val not_negative = position >= zero;
  Val fits = not_negative & (call.b.size(extent - length) >= position);
  graph::CheckOp::create(call.body.ops, call.b.location(), fits,
                         "{} elements from {} do not fit in an axis of extent {}",
                         mlir::ValueRange{call.b.size(length), index, limit});
  return position;
}

std::vector<Tensor> parts(const Call& call, Val x, int64_t axis, llvm::ArrayRef<Range> ranges) {
  std::vector<Tensor> tensors;
  for (const Range& range : ranges)
    tensors.push_back(call.result(slice(x, axis, range)));
  return tensors;
}

llvm::SmallVector<Val> promoted(const Call& call, const std::vector<Tensor>& xs) {
  if (xs.empty())
    call.fail("needs at least one tensor");
  std::vector<Operand> operands(xs.begin(), xs.end());
  DType dtype =
      common_dtype(call, llvm::to_vector_of<const Operand*>(llvm::make_pointer_range(operands)));
  return llvm::map_to_vector(operands, [&](const Operand& x) { return value_as(call, x, dtype); });
}

Tensor join(const Call& call, llvm::SmallVector<Val> values, int64_t axis) {
  for (Val& value : values) {
    Val matched = match_other_axes(call, value, values.front().shape(), axis);
    if (!matched)
      call.fail("cannot join {} and {} along axis {}", values.front().type(), value.type(), axis);
    value = matched;
  }
  return call.result(concatenate(values, axis));
}

/// What goes on one side of `x` along an axis.
Val border(const Call& call, Val x, int64_t axis, const Size& width, bool is_before, PadMode mode,
           double value) {
  const Size& extent = x.shape()[axis];
  Sizes shape(x.shape());
  shape[axis] = width;
  if (mode == PadMode::constant)
    return call.b.full(x.type().with(shape), value);
  if (mode == PadMode::reflect) {
    require_at_most(call, width, greatest(call, extent - 1, 0),
                    "cannot reflect {} elements where there are {} beside the edge");
    return slice(x, axis, {.start = is_before ? width : extent - 2, .count = width, .step = -1});
  }
  require_at_most(call, least(call, width, 1), extent,
                  "repeating an edge takes {} element, and there are {}");
  Val edge = slice(x, axis, {.start = is_before ? 0 : extent - 1, .count = 1});
  graph::Axes others = graph::other_axes(axis, x.rank());
  return broadcast(reshape(edge, graph::pick(x.shape(), others)), shape, others);
}

} // namespace

Tensor slice(const Operand& x, int axis, const Slice& range) {
  Call call("slice", x);
  Val value = value_of(call, x);
  int64_t along = call.axis(axis, value.rank(), value.type());
  return call.result(slice(value, along, resolve(call, range, value.shape()[along])));
}

Tensor dynamic_slice(const Operand& x, int axis, const Operand& start, const Dim& length) {
  Call call("dynamic_slice", x);
  Val value = value_of(call, x);
  int64_t along = call.axis(axis, value.rank(), value.type());
  Size count = Access::size(length);
  return call.result(
      slice(value, along,
            {.count = count, .offset = checked_start(call, start, count, value.shape()[along])}));
}

Tensor update_slice(const Operand& x, int axis, const Operand& start, const Operand& update) {
  Call call("update_slice", x);
  DType dtype = common_dtype(call, {&x, &update});
  Val value = value_as(call, x, dtype), given = value_as(call, update, dtype);
  int64_t along = call.axis(axis, value.rank(), value.type());
  Val part = match_other_axes(call, given, value.shape(), along);
  if (!part)
    call.fail("cannot put {} into {} along axis {}", given.type(), value.type(), axis);
  Val offset = checked_start(call, start, part.shape()[along], value.shape()[along]);
  return call.result(update_slice(value, part, offset, along));
}

std::vector<Tensor> split(const Operand& x, int sections, int axis) {
  Call call("split", x);
  Val value = value_of(call, x);
  int64_t along = call.axis(axis, value.rank(), value.type());
  Sizes shape(value.shape());
  Size count = floor_div(shape[along], sections);
  if (sections <= 0 || !unify(call, shape[along], count * sections))
    call.fail("axis {} of {} does not divide into {} equal sections", axis, value.type(), sections);
  shape[along] = count * sections;
  auto ranges =
      llvm::map_to_vector(llvm::seq(sections), [&](int i) { return Range{count * i, count}; });
  return parts(call, require_shape(value, shape), along, ranges);
}

std::vector<Tensor> split(const Operand& x, const std::vector<Dim>& indices, int axis) {
  CallSite site("split", x.location());
  std::vector<Tensor> tensors;
  Slice range;
  for (const Dim& index : indices) {
    tensors.push_back(slice(x, axis, {range.start, index}));
    range.start = index;
  }
  tensors.push_back(slice(x, axis, range));
  return tensors;
}

std::vector<Tensor> split(const Operand& x, std::initializer_list<Dim> indices, int axis) {
  return split(x, std::vector(indices), axis);
}

std::vector<Tensor> chunk(const Operand& x, int chunks, int axis) {
  CallSite site("chunk", x.location());
  if (chunks <= 0)
    site.fail("needs at least one chunk, not " + std::to_string(chunks));
  Dim count = (x.tensor().dim(axis) + (chunks - 1)) / chunks;
  std::vector<Dim> indices;
  for (int i = 1; i < chunks; ++i)
    indices.push_back(count * i);
  return split(x, indices, axis);
}

Tensor concatenate(const std::vector<Tensor>& xs, int axis, Location location) {
  Call call("concatenate", location);
  llvm::SmallVector<Val> values = promoted(call, xs);
  return join(call, values, call.axis(axis, values.front().rank(), values.front().type()));
}

Tensor stack(const std::vector<Tensor>& xs, int axis, Location location) {
  Call call("stack", location);
  llvm::SmallVector<Val> values = promoted(call, xs);
  graph::TensorType first = values.front().type();
  int64_t along = call.axis(axis, first.rank() + 1, first);
  for (Val& value : values) {
    if (value.rank() != first.rank())
      call.fail("cannot stack {} and {}", first, value.type());
    Sizes shape(value.shape());
    shape.insert(shape.begin() + along, 1);
    value = reshape(value, shape);
  }
  return join(call, values, along);
}

Tensor pad(const Operand& x, const std::vector<PadWidth>& widths, PadMode mode, double value) {
  Call call("pad", x);
  Val result = value_of(call, x);
  if (std::ssize(widths) != result.rank())
    call.fail("needs a width for each axis of {}, not {} of them", result.type(), widths.size());
  for (int64_t axis = 0; axis < result.rank(); ++axis) {
    Size before = Access::size(widths[axis].before), after = Access::size(widths[axis].after);
    if (call.range(before).min < 0 || call.range(after).min < 0)
      call.fail("the widths {} and {} must not be negative", before, after);
    // Zeros need no copy: whatever uses the result reads them from outside the input.
    if (mode == PadMode::constant && value == 0 && !std::signbit(value)) {
      result =
          slice(result, axis, {.start = -before, .count = before + result.shape()[axis] + after});
      continue;
    }
    llvm::SmallVector<Val> pieces;
    if (before != 0)
      pieces.push_back(border(call, result, axis, before, true, mode, value));
    pieces.push_back(result);
    if (after != 0)
      pieces.push_back(border(call, result, axis, after, false, mode, value));
    result = concatenate(pieces, axis);
  }
  return call.result(result);
}

} // namespace ingot
