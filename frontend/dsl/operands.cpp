#include "frontend/dsl/operands.h"

namespace ingot::detail {
namespace {

using graph::bit_width;
using graph::is_float;
using graph::is_signed;

int kind_of(DType dtype) { return dtype == boolean ? 0 : is_float(dtype) ? 2 : 1; }

DType promote(const Call& call, DType a, DType b) {
  if (kind_of(a) != kind_of(b))
    return kind_of(a) > kind_of(b) ? a : b;
  if (a != b && graph::is_half(a) && graph::is_half(b))
    return f32;
  if (is_signed(a) == is_signed(b))
    return std::max(a, b);
  auto [with_sign, without] = is_signed(a) ? std::pair(a, b) : std::pair(b, a);
  for (DType wider : {i16, i32, i64})
    if (wider >= with_sign && bit_width(wider) > bit_width(without))
      return wider;
  call.fail("no integer type holds both {} and {}; cast one of them", a, b);
}

template <typename T>
bool fits(T number, DType dtype) {
  unsigned bits = bit_width(dtype);
  if (is_signed(dtype))
    return std::cmp_greater_equal(number, llvm::minIntN(bits)) &&
           std::cmp_less_equal(number, llvm::maxIntN(bits));
  return std::cmp_greater_equal(number, 0) && std::cmp_less_equal(number, llvm::maxUIntN(bits));
}

template <typename T>
Val integer_as(const Call& call, T number, DType dtype) {
  if (is_float(dtype) || dtype == boolean)
    return convert(call.b.integer(dtype_of<T>(), static_cast<int64_t>(number)), dtype);
  if (!fits(number, dtype))
    call.fail("{} does not fit in {}", number, dtype);
  return call.b.integer(dtype, static_cast<int64_t>(number));
}

Val size_as(const Call& call, const Size& size, DType dtype) {
  Interval range = call.range(size);
  if (!size.is_constant() && std::max(-range.min, range.max) == INT64_MAX)
    call.fail("the size {} may not fit in i64", size);
  if (graph::is_integer(dtype) && !(fits(range.min, dtype) && fits(range.max, dtype)))
    call.fail("the size {} may not fit in {}", size, dtype);
  return convert(call.b.size(size), dtype);
}

} // namespace

DType common_dtype(const Call& call, Operands operands) {
  DType tensors = boolean, numbers = boolean;
  for (const Operand* operand : operands) {
    const auto& content = Access::content(*operand);
    if (const auto* tensor = std::get_if<Tensor>(&content))
      tensors = promote(call, tensors, call.value(*tensor).dtype());
    else if (!std::holds_alternative<bool>(content))
      numbers = promote(call, numbers, std::holds_alternative<double>(content) ? f32 : i64);
  }
  return kind_of(numbers) > kind_of(tensors) ? numbers : tensors;
}

Val value_as(const Call& call, const Operand& operand, DType dtype) {
  call.b.check_type(call.b.type(dtype));
  return std::visit(
      llvm::makeVisitor([&](const Tensor& tensor) { return convert(call.value(tensor), dtype); },
                        [&](const Dim& dim) { return size_as(call, Access::size(dim), dtype); },
                        [&](int64_t number) { return integer_as(call, number, dtype); },
                        [&](uint64_t number) { return integer_as(call, number, dtype); },
                        [&](bool flag) { return call.b.scalar(dtype, flag ? 1 : 0); },
                        [&](double number) { return call.b.scalar(dtype, number); }),
      Access::content(operand));
}

std::optional<Size> unify(const Call& call, const Size& a, const Size& b) {
  if (!call.body.module.bounds.range(a - b).contains(0))
    return std::nullopt;
  return b.is_constant() ? b : a;
}

std::optional<Sizes> broadcast_shapes(const Call& call, llvm::ArrayRef<Size> a,
                                      llvm::ArrayRef<Size> b) {
  Sizes shape(a.size() >= b.size() ? a : b);
  for (auto [x, y, result] : llvm::zip(llvm::reverse(a), llvm::reverse(b), llvm::reverse(shape))) {
    std::optional<Size> extent = x == 1 ? y : y == 1 ? x : unify(call, x, y);
    if (!extent)
      return std::nullopt;
    result = *extent;
  }
  return shape;
}

bool can_stretch(const Call& call, llvm::ArrayRef<Size> from, llvm::ArrayRef<Size> to) {
  return from.size() <= to.size() &&
         llvm::all_of(llvm::zip(llvm::reverse(from), llvm::reverse(to)), [&](const auto& pair) {
           return std::get<0>(pair) == 1 || unify(call, std::get<0>(pair), std::get<1>(pair));
         });
}

Val stretch(Val x, llvm::ArrayRef<Size> shape) {
  int64_t missing = std::ssize(shape) - x.rank();
  graph::Axes kept, placed;
  for (int64_t axis = 0; axis < x.rank(); ++axis) {
    if (x.shape()[axis] != 1 || shape[missing + axis] == 1) {
      kept.push_back(axis);
      placed.push_back(missing + axis);
    }
  }
  x = reshape(x, graph::pick(x.shape(), kept));
  return broadcast(require_shape(x, graph::pick(shape, placed)), shape, placed);
}

void broadcast_together(const Call& call, llvm::MutableArrayRef<Val> values) {
  std::optional<Sizes> shape = Sizes();
  for (Val value : values) {
    shape = broadcast_shapes(call, *shape, value.shape());
    if (!shape)
      call.fail(
          "cannot broadcast {}",
          llvm::join(llvm::map_range(values, [](Val v) { return v.type().str(); }), " with "));
  }
  for (Val& value : values)
    value = stretch(value, *shape);
}

Val match_other_axes(const Call& call, Val x, llvm::ArrayRef<Size> like, int64_t axis) {
  if (x.rank() != std::ssize(like))
    return {};
  Sizes shape(like);
  shape[axis] = x.shape()[axis];
  for (auto [own, wanted] : llvm::zip(x.shape(), shape))
    if (!unify(call, own, wanted))
      return {};
  return require_shape(x, shape);
}

void require_at_most(const Call& call, const Size& a, const Size& b, const char* message) {
  Interval spare = call.range(b - a);
  if (spare.max < 0)
    call.fail(message, a, b);
  if (spare.min >= 0)
    return;
  Val lhs = call.b.size(a), rhs = call.b.size(b);
  graph::CheckOp::create(call.body.ops, call.b.location(), rhs >= lhs, message,
                         mlir::ValueRange{lhs, rhs});
}

} // namespace ingot::detail
