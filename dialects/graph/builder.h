// Builds graph ops so that the code reads like its maths. Nothing here broadcasts or casts unasked.
#pragma once

#include "dialects/graph/graph.h"

namespace ingot::graph {

/// Applies each op's shape rule as it builds it, and throws an ingot::Error if the rule fails.
class Builder {
public:
  /// With `bounds`, results are also checked against the limits on tensors.
  Builder(mlir::OpBuilder& ops, mlir::Location location, const Bounds* bounds = nullptr)
      : ops_(ops), location_(location), bounds_(bounds) {}

  mlir::OpBuilder& ops() const { return ops_; }
  mlir::MLIRContext* context() const { return ops_.getContext(); }
  mlir::Location location() const { return location_; }
  void set_location(mlir::Location location) { location_ = location; }

  Val operator()(mlir::Value value) { return {*this, value}; }

  /// `wanted` gives those parts of the result's type that the operands leave open.
  template <typename Op, typename... Args>
  Val create(TensorType wanted, Args&&... args) {
    return finish(Op::create(ops_, location_, wanted, std::forward<Args>(args)...));
  }
  /// An op like `op` on other operands.
  Val clone(mlir::Operation* op, mlir::ValueRange operands);

  TensorType type(DType dtype, llvm::ArrayRef<Size> shape = {}) const {
    return TensorType::get(context(), dtype, Sizes(shape));
  }

  Val constant(TensorType type, mlir::DenseElementsAttr value);
  /// A scalar; `number` is converted as `graph.cast` would.
  Val scalar(DType dtype, double number);
  Val integer(DType dtype, int64_t number);
  Val full(TensorType type, double number);
  Val iota(llvm::ArrayRef<Size> shape, int64_t axis);
  Val size(const Size& size);
  Val random_bits(Val key, llvm::ArrayRef<Size> shape);

  /// Throws unless a tensor can have this type.
  void check_type(TensorType type) const;

  template <typename... Args>
  [[noreturn]] void fail(const char* format, Args&&... args) const {
    fail_with(llvm::formatv(format, std::forward<Args>(args)...).str());
  }

private:
  Val finish(mlir::Operation* op);
  [[noreturn]] void fail_with(const std::string& message) const;

  mlir::OpBuilder& ops_;
  mlir::Location location_;
  const Bounds* bounds_;
};

template <typename Op, typename... Rest>
Val elementwise(Val first, Rest... rest) {
  return first.builder().create<Op>(first.type(), first.value(), rest.value()...);
}

inline Val operator+(Val a, Val b) { return elementwise<AddOp>(a, b); }
inline Val operator-(Val a, Val b) { return elementwise<SubOp>(a, b); }
inline Val operator*(Val a, Val b) { return elementwise<MulOp>(a, b); }
inline Val operator/(Val a, Val b) { return elementwise<DivOp>(a, b); }
inline Val operator&(Val a, Val b) { return elementwise<AndOp>(a, b); }
inline Val operator|(Val a, Val b) { return elementwise<OrOp>(a, b); }
inline Val operator^(Val a, Val b) { return elementwise<XorOp>(a, b); }
inline Val operator>>(Val a, Val b) { return elementwise<ShiftRightOp>(a, b); }
inline Val operator-(Val a) { return elementwise<NegOp>(a); }
inline Val operator-(Val a, double b) { return a - a.filled(b); }
inline Val operator-(double a, Val b) { return b.filled(a) - b; }
inline Val operator*(Val a, double b) { return a * a.filled(b); }
inline Val pow(Val a, Val b) { return elementwise<PowOp>(a, b); }
inline Val exp(Val a) { return elementwise<ExpOp>(a); }
inline Val log(Val a) { return elementwise<LogOp>(a); }

Val compare(Comparison kind, Val a, Val b);
inline Val equal(Val a, Val b) { return compare(Comparison::eq, a, b); }
inline Val equal(Val a, double b) { return equal(a, a.filled(b)); }
inline Val operator<(Val a, Val b) { return compare(Comparison::lt, a, b); }
inline Val operator>=(Val a, Val b) { return compare(Comparison::ge, a, b); }
Val select(Val condition, Val on_true, Val on_false);

// These give their input back when they would change nothing.
Val convert(Val x, DType dtype);
Val broadcast(Val x, llvm::ArrayRef<Size> shape, llvm::ArrayRef<int64_t> axes);
Val reshape(Val x, llvm::ArrayRef<Size> shape);
Val transpose(Val x, llvm::ArrayRef<int64_t> axes);
Val move_axis(Val x, int64_t from, int64_t to);
Val require_shape(Val x, llvm::ArrayRef<Size> shape);
Val reduce(Reduction kind, Val x, llvm::ArrayRef<int64_t> axes);

/// Repeats the result of a reduction over `axes` back to `shape`.
Val unreduce(Val x, llvm::ArrayRef<Size> shape, llvm::ArrayRef<int64_t> axes);
/// A reduction, repeated back to the shape of `x`.
inline Val reduce_in_place(Reduction kind, Val x, llvm::ArrayRef<int64_t> axes) {
  return unreduce(reduce(kind, x, axes), x.shape(), axes);
}

Val gather(Val x, Val indices, int64_t axis);
Val scatter(Update kind, Val x, Val indices, Val updates, int64_t axis);

/// The elements of an axis that a slice takes.
struct Range {
  Size start, count;
  int64_t step = 1;
  Val offset = {};
};
Val slice(Val x, int64_t axis, const Range& range);
Val flip(Val x, int64_t axis);
/// `x` moved `by` places up an axis, with `fill` in the places that this leaves.
Val shift(Val x, int64_t axis, int64_t by, double fill);
Val update_slice(Val x, Val update, Val offset, int64_t axis);
Val concatenate(llvm::ArrayRef<Val> xs, int64_t axis);

Val cumulate(Val factors, Val terms, int64_t axis);
Val running_product(Val x, int64_t axis);

Val contract(Val a, llvm::ArrayRef<int64_t> a_labels, Val b, llvm::ArrayRef<int64_t> b_labels,
             llvm::ArrayRef<int64_t> result_labels);

/// Fails the call unless every element holds. Each value is an i64 scalar, or has the condition's
/// shape and shows its largest element where that fails.
void check(Val condition, llvm::StringRef message, llvm::ArrayRef<Val> values);

/// The one element that a constant, or a broadcast of one, holds everywhere; else null.
mlir::Attribute splat_value(mlir::Value value);

} // namespace ingot::graph
