// A user's op as a Halide pipeline, for operands of certain types.
#pragma once

#include "compiler/halide/device.h"
#include "dialects/graph/extern.h"

#include <ingot/halide.h>

namespace ingot::halide {

namespace ir = Halide::Internal;
using Halide::Expr;
using ir::Stmt;

Halide::Type halide_type(DType dtype);
/// Nothing for a type that a result cannot have.
std::optional<DType> ingot_type(Halide::Type type);

/// Its functions throw a std::runtime_error that says what is wrong with the op.
class Instance {
public:
  /// `derivatives` and `operands` are those of a graph.extern.
  Instance(const Op& op, llvm::ArrayRef<int64_t> derivatives,
           llvm::ArrayRef<graph::TensorType> operands, llvm::ArrayRef<Size> shape, Bounds bounds);

  /// Applies the user's schedule for the target, or an autoscheduler's.
  void schedule(const Halide::Target& target);
  /// Halide's loop nest, with loops over a GPU's grid still in place.
  Stmt lower(const Halide::Target& target) const;

  Expr expression(const Size& size);

  const Bounds bounds;
  /// The parameter for each named size that the shapes use.
  std::map<std::string, Halide::Param<int32_t>> symbols;
  std::vector<Halide::ImageParam> inputs;
  Halide::Func result;
  /// Of the inputs, and then of the result.
  std::vector<Sizes> shapes;

private:
  void add_input(graph::TensorType type);
  void constrain(Halide::OutputImageParam buffer, llvm::ArrayRef<Size> shape);
  Halide::Region region(llvm::ArrayRef<Size> shape);
  Halide::Func differentiate(const Halide::Func& y, llvm::ArrayRef<Size> shape, size_t operand,
                             size_t gradient);

  Definition definition_;
};

/// Every Func that `result` is computed from, and itself.
std::vector<ir::Function> functions_behind(const Halide::Func& result);

} // namespace ingot::halide
