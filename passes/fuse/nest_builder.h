// Fills the body of one kernel from the graph.
#pragma once

#include "dialects/graph/builder.h"
#include "dialects/kernel/kernel.h"

namespace ingot::passes {

/// What the kernels of one entry point draw on.
struct NestContext {
  Bounds bounds;
  /// The buffer of each value that is in memory.
  llvm::DenseMap<mlir::Value, mlir::Value> buffers;
  /// For each argument of a scan that is a row: the tensor, and the index of the row.
  llvm::DenseMap<mlir::Value, std::pair<mlir::Value, Size>> rows;
  /// Declares a new temporary.
  std::function<mlir::Value(mlir::Location, graph::TensorType)> temporary;
};

/// Whether the op only changes the index at which its input is read.
inline bool is_view(mlir::Operation* op) {
  return llvm::isa<graph::BroadcastOp, graph::ReshapeOp, graph::TransposeOp, graph::RequireShapeOp,
                   graph::SliceOp, graph::BarrierOp>(op);
}

/// One element of a tensor. Where `guard` is false the indices may be out of range, and the value
/// is not used.
struct Element {
  Sizes indices;
  mlir::Value guard;

  Element at(Sizes others) const { return {std::move(others), guard}; }
};

class NestBuilder {
public:
  using Val = graph::Val;

  /// Starts a kernel where `at` points. By default, an axis of extent 1 gets no loop.
  NestBuilder(const mlir::OpBuilder& at, mlir::Location location, const NestContext& context,
              llvm::ArrayRef<Size> parallel_shape,
              const std::optional<Sizes>& serial_shape = std::nullopt,
              bool keeps_unit_loops = false);
  NestBuilder(const NestBuilder&) = delete;
  NestBuilder& operator=(const NestBuilder&) = delete;

  /// The index along each axis of the two shapes.
  Sizes parallel, serial;

  /// Loads the element if the value is in memory, and otherwise computes it on the spot.
  Val evaluate(mlir::Value value, const Element& element);
  /// The same, but 0 where the element's guard is false.
  Val evaluate_or_zero(mlir::Value value, const Element& element);
  Val index_value(const Size& index);
  Val scalar(DType dtype, double number) { return b_.scalar(dtype, number); }

  template <typename Op, typename... Args>
  Op emit(Args&&... args) {
    return Op::create(ops_, b_.location(), std::forward<Args>(args)...);
  }
  template <typename Op, typename... Args>
  Val create(DType dtype, Args&&... args) {
    return b_(emit<Op>(b_.type(dtype), std::forward<Args>(args)...));
  }
  void update(graph::Update kind, Val value, mlir::Value buffer, const Element& element);

  /// An index that is data, for use in expressions.
  Size operand(Val index);
  /// `element`, moved along an axis to an index that may be out of range.
  Element redirect(Element element, int64_t axis, const Size& index, const Size& extent);
  /// The element of `value` at `leading` and then `position`, with a guard if `position` may be out
  /// of range. Each of its indices has to have constant strides.
  Element locate(mlir::Value value, llvm::ArrayRef<Size> leading, llvm::ArrayRef<Size> position);

private:
  Sizes add_loops(llvm::ArrayRef<Size> shape, bool keeps_unit_loops);
  /// An element of `value`, or 0 if the index along `axis` is out of range.
  Val evaluate_or_zero(mlir::Value value, const Element& element, int64_t axis, const Size& index);
  /// Whether an index with constant strides lies in [0, extent) whenever the loops run.
  bool stays_in_range(const Size& index, const Size& extent) const;
  bool stays_in_range(graph::SliceOp op) const;
  Val evaluate_slice(graph::SliceOp op, Element element);
  Val compute(mlir::Value value, const Element& element);

  mlir::OpBuilder ops_;
  graph::Builder b_;
  const NestContext& context_;
  kernel::NestOp nest_;
  Sizes extents_;
  llvm::SmallVector<mlir::Value> dynamic_;
  llvm::DenseMap<std::tuple<mlir::Value, mlir::Attribute, mlir::Value>, mlir::Value> evaluated_;
};

} // namespace ingot::passes
