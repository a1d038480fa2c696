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
  DType dtype = common_dtype(call, {&a, &b});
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

} // namespace ingot
