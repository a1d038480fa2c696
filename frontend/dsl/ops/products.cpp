#include "frontend/dsl/adapter.h"
#include "frontend/dsl/operands.h"

#include <ingot/ops.h>

namespace ingot {
namespace {

using detail::Call;
using graph::Val;

struct Labelled {
  Val value;
  graph::Axes labels;
};

/// Labels an operand's batch axes by their place in `batch`, and its last axes as given. An axis
/// that would be stretched is dropped instead: a contraction needs no broadcast.
Labelled label(Val x, llvm::ArrayRef<Size> batch, llvm::ArrayRef<std::pair<int64_t, Size>> last) {
  llvm::ArrayRef<Size> own_batch = x.shape().drop_back(last.size());
  Sizes kept, wanted;
  graph::Axes labels;
  int64_t place = std::ssize(batch) - std::ssize(own_batch);
  for (const Size& extent : own_batch) {
    if (extent != 1 || batch[place] == 1) {
      kept.push_back(extent);
      wanted.push_back(batch[place]);
      labels.push_back(place);
    }
    ++place;
  }
  llvm::append_range(kept, x.shape().take_back(last.size()));
  llvm::append_range(wanted, llvm::make_second_range(last));
  llvm::append_range(labels, llvm::make_first_range(last));
  return {require_shape(reshape(x, kept), wanted), labels};
}

} // namespace

Tensor matmul(const Operand& a, const Operand& b) {
  Call call("matmul", a);
  if (std::optional<Tensor> adapted = adapted_product(call, a, b))
    return *adapted;
  DType dtype = product_dtype(call, {&a, &b});
  Val x = value_as(call, a, dtype), y = value_as(call, b, dtype);
  auto fail = [&](const std::string& why) {
    call.fail("cannot multiply {} by {}: {}", x.type(), y.type(), why);
  };
  if (x.rank() == 0 || y.rank() == 0)
    fail("a scalar has no axis to sum over");

  // A vector has no rows on the left, and no columns on the right.
  int64_t x_axes = std::min<int64_t>(x.rank(), 2), y_axes = std::min<int64_t>(y.rank(), 2);
  Size x_depth = x.shape().back(), y_depth = y.shape()[y.rank() - y_axes];
  std::optional<Size> depth = unify(call, x_depth, y_depth);
  if (!depth)
    fail(llvm::formatv("the inner extents {} and {} differ", x_depth, y_depth));
  std::optional<Sizes> batch =
      broadcast_shapes(call, x.shape().drop_back(x_axes), y.shape().drop_back(y_axes));
  if (!batch)
    fail("the leading axes do not broadcast");

  int64_t row = std::ssize(*batch), column = row + 1, summed = row + 2;
  graph::Axes result = graph::other_axes({}, row);
  llvm::SmallVector<std::pair<int64_t, Size>, 2> x_last{{summed, *depth}}, y_last{{summed, *depth}};
  if (x_axes == 2) {
    x_last.insert(x_last.begin(), {row, x.shape()[x.rank() - 2]});
    result.push_back(row);
  }
  if (y_axes == 2) {
    y_last.emplace_back(column, y.shape().back());
    result.push_back(column);
  }
  Labelled lhs = label(x, *batch, x_last), rhs = label(y, *batch, y_last);
  return call.result(contract(lhs.value, lhs.labels, rhs.value, rhs.labels, result));
}

Tensor tensordot(const Operand& a, const Operand& b, int count) {
  CallSite site("tensordot", a.location());
  if (count < 0 || count > graph::max_rank)
    site.fail("cannot sum over " + std::to_string(count) + " axes");
  std::vector<int> last, first;
  for (int i = 0; i < count; ++i) {
    last.push_back(i - count);
    first.push_back(i);
  }
  return tensordot(a, b, last, first);
}

Tensor tensordot(const Operand& a, const Operand& b, const Axes& a_axes, const Axes& b_axes) {
  Call call("tensordot", a);
  DType dtype = product_dtype(call, {&a, &b});
  Val x = value_as(call, a, dtype), y = value_as(call, b, dtype);
  graph::Axes x_summed = call.axes(a_axes, x.rank(), x.type()),
              y_summed = call.axes(b_axes, y.rank(), y.type());
  if (x_summed.size() != y_summed.size())
    call.fail("cannot pair {} axes of {} with {} of {}", x_summed.size(), x.type(), y_summed.size(),
              y.type());

  graph::Axes x_labels = graph::other_axes({}, x.rank()),
              result = graph::other_axes(x_summed, x.rank());
  graph::Axes y_labels(y.rank());
  Sizes y_shape(y.shape());
  for (auto [from, to] : llvm::zip(x_summed, y_summed)) {
    if (!unify(call, x.shape()[from], y_shape[to]))
      call.fail("cannot multiply {} by {}: the extents {} and {} differ", x.type(), y.type(),
                x.shape()[from], y_shape[to]);
    y_shape[to] = x.shape()[from];
    y_labels[to] = from;
  }
  for (int64_t axis : graph::other_axes(y_summed, y.rank()))
    result.push_back(y_labels[axis] = x.rank() + axis);
  return call.result(contract(x, x_labels, require_shape(y, y_shape), y_labels, result));
}

} // namespace ingot
