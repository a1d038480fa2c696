#include "dialects/graph/builder.h"

#include "dialects/graph/location.h"

#include <llvm/ADT/APSInt.h>

using namespace mlir;

namespace ingot::graph {

Val Val::filled(double number) const { return builder_->full(type(), number); }

Val Builder::finish(Operation* op) {
  Inferred inferred = cast<ShapeRule>(op).infer();
  if (inferred.type && bounds_)
    inferred.reason = find_type_mistake(inferred.type, *bounds_).value_or("");
  if (!inferred.reason.empty()) {
    op->erase();
    fail_with(inferred.reason);
  }
  op->getResult(0).setType(inferred.type);
  return {*this, op->getResult(0)};
}

void Builder::check_type(TensorType type) const {
  if (std::optional<std::string> mistake = find_type_mistake(type, *bounds_))
    fail_with(*mistake);
}

void Builder::fail_with(const std::string& message) const { fail_at(location_, message); }

Val Builder::clone(Operation* op, ValueRange operands) {
  Operation* copy = op->clone();
  copy->setOperands(operands);
  return finish(ops_.insert(copy));
}

Val Builder::constant(TensorType type, DenseElementsAttr value) {
  return create<ConstantOp>(type, value);
}

Val Builder::scalar(DType dtype, double number) {
  if (dtype == boolean)
    return integer(dtype, number != 0);
  if (is_integer(dtype)) {
    llvm::APSInt value(bit_width(dtype), is_unsigned(dtype));
    bool exact = false;
    APFloat(number).convertToInteger(value, APFloat::rmTowardZero, &exact);
    return integer(dtype, static_cast<int64_t>(value.getZExtValue()));
  }
  Type element = literal_type(context(), dtype);
  return constant(type(dtype), DenseElementsAttr::get(RankedTensorType::get({}, element),
                                                      FloatAttr::get(element, number)));
}

Val Builder::integer(DType dtype, int64_t number) {
  auto builtin = RankedTensorType::get({}, literal_type(context(), dtype));
  APInt value = APInt(64, number, /*isSigned=*/true).trunc(bit_width(dtype));
  return constant(type(dtype), DenseElementsAttr::get(builtin, value));
}

Val Builder::full(TensorType type, double number) {
  return broadcast(scalar(type.getDtype(), number), type.getShape(), {});
}

Val Builder::iota(ArrayRef<Size> shape, int64_t axis) {
  return create<IotaOp>(type(i64, shape), axis);
}

Val Builder::size(const Size& size) {
  return size.is_constant() ? integer(i64, size.constant()) : create<SizeOp>(type(i64), size);
}

Val Builder::random_bits(Val key, ArrayRef<Size> shape) {
  if (key.type() != type(u64))
    fail("needs a key of u64[], not {}", key.type());
  return create<RandomBitsOp>(type(u32, shape), key);
}

Val compare(Comparison kind, Val a, Val b) {
  return a.builder().create<CompareOp>(a.type(), kind, a, b);
}

Val select(Val condition, Val on_true, Val on_false) {
  return condition.builder().create<SelectOp>(on_true.type(), condition, on_true, on_false);
}

Val convert(Val x, DType dtype) {
  return x.dtype() == dtype ? x : x.builder().create<CastOp>(x.type().with(dtype), x);
}

Val broadcast(Val x, ArrayRef<Size> shape, ArrayRef<int64_t> axes) {
  return x.shape() == shape ? x : x.builder().create<BroadcastOp>(x.type().with(shape), x, axes);
}

Val reshape(Val x, ArrayRef<Size> shape) {
  return x.shape() == shape ? x : x.builder().create<ReshapeOp>(x.type().with(shape), x);
}

Val transpose(Val x, ArrayRef<int64_t> axes) {
  if (std::cmp_equal(axes.size(), x.rank()) && are_ascending_axes(axes, x.rank()))
    return x;
  return x.builder().create<TransposeOp>(x.type(), x, axes);
}

Val move_axis(Val x, int64_t from, int64_t to) {
  Axes order = other_axes(from, x.rank());
  order.insert(order.begin() + to, from);
  return transpose(x, order);
}

Val require_shape(Val x, ArrayRef<Size> shape) {
  return x.shape() == shape ? x : x.builder().create<RequireShapeOp>(x.type().with(shape), x);
}

Val reduce(Reduction kind, Val x, ArrayRef<int64_t> axes) {
  return axes.empty() ? x : x.builder().create<ReduceOp>(x.type(), kind, x, axes);
}

Val unreduce(Val x, ArrayRef<Size> shape, ArrayRef<int64_t> axes) {
  return broadcast(x, shape, other_axes(axes, std::ssize(shape)));
}

Val gather(Val x, Val indices, int64_t axis) {
  return x.builder().create<GatherOp>(x.type(), x, indices, axis);
}

Val scatter(Update kind, Val x, Val indices, Val updates, int64_t axis) {
  return x.builder().create<ScatterOp>(x.type(), kind, x, indices, updates, axis);
}

Val slice(Val x, int64_t axis, const Range& range) {
  Sizes shape(x.shape());
  if (range.start == 0 && range.step == 1 && !range.offset && range.count == shape[axis])
    return x;
  shape[axis] = range.count;
  return x.builder().create<SliceOp>(x.type().with(shape), x, range.offset, axis, range.start,
                                     range.step);
}

Val flip(Val x, int64_t axis) {
  const Size& extent = x.shape()[axis];
  return slice(x, axis, {.start = extent - 1, .count = extent, .step = -1});
}

Val shift(Val x, int64_t axis, int64_t by, double fill) {
  Range range{.start = -by, .count = x.shape()[axis]};
  Val moved = slice(x, axis, range);
  if (fill == 0)
    return moved;
  Val inside = slice(x.builder().full(x.type().with(boolean), 1), axis, range);
  return select(inside, moved, x.filled(fill));
}

Val update_slice(Val x, Val update, Val offset, int64_t axis) {
  return x.builder().create<UpdateSliceOp>(x.type(), x, update, offset, axis);
}

Val concatenate(ArrayRef<Val> xs, int64_t axis) {
  if (xs.size() == 1)
    return xs.front();
  SmallVector<Value> inputs(xs.begin(), xs.end());
  return xs.front().builder().create<ConcatenateOp>(xs.front().type(), inputs, axis);
}

Val cumulate(Val factors, Val terms, int64_t axis) {
  return terms.builder().create<CumulateOp>(terms.type(), factors, terms, axis);
}

Val running_product(Val x, int64_t axis) {
  // Adding -0 changes nothing, not even the sign of a zero.
  Val is_first = equal(x.builder().iota(x.shape(), axis), 0);
  return cumulate(x, select(is_first, x, x.filled(-0.0)), axis);
}

Val contract(Val a, ArrayRef<int64_t> a_labels, Val b, ArrayRef<int64_t> b_labels,
             ArrayRef<int64_t> result_labels) {
  return a.builder().create<ContractOp>(a.type(), a, b, a_labels, b_labels, result_labels);
}

void check(Val condition, StringRef message, ArrayRef<Val> values) {
  Builder& b = condition.builder();
  Axes all = other_axes({}, condition.rank());
  SmallVector<Value> shown;
  for (Val value : values) {
    if (value.rank() > 0) {
      Val least = broadcast(b.integer(i64, INT64_MIN), value.shape(), {});
      value = reduce(Reduction::max, select(condition, least, value), all);
    }
    shown.push_back(value);
  }
  CheckOp::create(b.ops(), b.location(), reduce(Reduction::min, condition, all), message, shown);
}

Attribute splat_value(Value value) {
  if (auto repeated = value.getDefiningOp<BroadcastOp>())
    value = repeated.getInput();
  auto constant = value.getDefiningOp<ConstantOp>();
  if (!constant || !constant.elements().isSplat() || constant.elements().empty())
    return {};
  return constant.elements().getSplatValue<Attribute>();
}

} // namespace ingot::graph
