// The value type in which derivatives and decompositions are written. builder.h has its ops.
#pragma once

#include "dialects/graph/types.h"

namespace ingot::graph {

class Builder;

/// A tensor, with the builder that ops on it go to.
class Val {
public:
  Val() = default;
  Val(Builder& builder, mlir::Value value) : builder_(&builder), value_(value) {}

  operator mlir::Value() const { return value_; }
  mlir::Value value() const { return value_; }
  explicit operator bool() const { return static_cast<bool>(value_); }
  Builder& builder() const { return *builder_; }

  TensorType type() const { return type_of(value_); }
  DType dtype() const { return type().getDtype(); }
  llvm::ArrayRef<Size> shape() const { return type().getShape(); }
  int64_t rank() const { return type().rank(); }

  /// A tensor of this one's type that is `number` everywhere.
  Val filled(double number) const;
  /// Another value of the graph, with this one's builder.
  Val operator()(mlir::Value other) const { return {*builder_, other}; }

private:
  Builder* builder_ = nullptr;
  mlir::Value value_;
};

using Vals = llvm::SmallVector<Val>;

} // namespace ingot::graph
