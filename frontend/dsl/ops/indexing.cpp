#include "frontend/dsl/operands.h"

#include <ingot/ops.h>

namespace ingot {
namespace {

using detail::Call;
using graph::Val;

void add_check(const Call& call, Val condition, const std::string& message,
               llvm::ArrayRef<Val> values) {
  graph::Axes all = graph::other_axes({}, condition.rank());
  llvm::SmallVector<mlir::Value> shown;
  for (Val value : values) {
    if (value.rank() > 0) {
      value = detail::stretch(value, condition.shape());
      Val least = broadcast(call.b.integer(i64, INT64_MIN), value.shape(), {});
      value = reduce(graph::Reduction::max, select(condition, least, value), all);
    }
    shown.push_back(value);
  }
  graph::CheckOp::create(call.body.ops, call.b.location(),
                         reduce(graph::Reduction::min, condition, all), message, shown);
}

/// i64 indices in [0, extent), behind a check that they are.
Val checked_indices(const Call& call, const Operand& indices, const Size& extent) {
  Val given = value_of(call, indices);
  if (!is_integer(given.dtype()))
    call.fail("needs integer indices, not {}", given.type());
  Val index = convert(given, i64), count = call.b.size(extent);
  Val limit = broadcast(count, index.shape(), {}), zero = index.filled(0), position = index;
  if (graph::is_signed(given.dtype())) {
    Val negative = index < zero;
    position = select(negative, index + limit, index);
  }
  Val not_negative = position >= zero;
  add_check(call, not_negative & (position < limit),
            "index {} is out of range for an axis of extent {}", {index, count});
  return position;
}

} // namespace

void check(const Operand& condition, const std::string& message,
           const std::vector<Operand>& values) {
  Call call("check", condition);
  Val holds = value_of(call, condition);
  if (holds.dtype() != boolean)
    call.fail("needs a condition of bool, not {}", holds.type());
  if (values.size() > graph::max_check_values)
    call.fail("a message can show at most {} values, not {}", graph::max_check_values,
              values.size());
  llvm::SmallVector<Val> shown;
  for (const Operand& operand : values) {
    Val value = value_of(call, operand);
    if (!is_integer(value.dtype()) ||
        broadcast_shapes(call, holds.shape(), value.shape()) != Sizes(holds.shape()))
      call.fail("a message shows integers that broadcast to {}, not {}", holds.type(),
                value.type());
    shown.push_back(convert(value, i64));
  }
  add_check(call, holds, message, shown);
}

Tensor take(const Operand& x, const Operand& indices, int axis) {
  Call call("take", x);
  Val value = value_of(call, x);
  int64_t along = call.axis(axis, value.rank(), value.type());
  Val positions = checked_indices(call, indices, value.shape()[along]);

  Sizes picked(value.shape()), result(value.shape());
  picked[along] = positions.type().elements();
  result.insert(result.erase(result.begin() + along), positions.shape().begin(),
                positions.shape().end());
  positions = broadcast(reshape(positions, picked[along]), picked, along);
  return call.result(reshape(gather(value, positions, along), result));
}

Tensor take(const Operand& x, const Operand& indices) {
  CallSite site("take", x.location());
  return take(reshape(x, {-1}), indices, 0);
}

} // namespace ingot
