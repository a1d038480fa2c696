// The packed layout of a product's right operand, and the loops that it serves.
#pragma once

#include "dialects/kernel/indices.h"
#include "dialects/kernel/kernel.h"

#include <llvm/ADT/StringSet.h>

namespace ingot::cpu {

/// One axis is cut into panels of `width` elements, the last one padded with zeros. A panel holds
/// the other axes in row-major order, with its own `width` elements innermost.
struct Panels {
  int64_t axis;
  int64_t width;

  static constexpr llvm::StringLiteral attribute = "cpu.panels";

  /// The layout of a declaration of a variable or a buffer, if it is not row-major.
  static std::optional<Panels> of(mlir::Operation* declaration) {
    auto fields = declaration->getAttrOfType<mlir::DenseI64ArrayAttr>(attribute);
    return fields ? std::optional(Panels{fields[0], fields[1]}) : std::nullopt;
  }
  void attach(mlir::Operation* declaration) const {
    declaration->setAttr(attribute,
                         mlir::DenseI64ArrayAttr::get(declaration->getContext(), {axis, width}));
  }

  Sizes packed_shape(llvm::ArrayRef<Size> shape) const {
    return arrange(shape, ceil_div(shape[axis], width), width);
  }
  Size offset(llvm::ArrayRef<Size> indices, llvm::ArrayRef<Size> shape) const {
    return kernel::flatten(
        arrange(indices, floor_div(indices[axis], width), floor_mod(indices[axis], width)),
        packed_shape(shape));
  }

private:
  Sizes arrange(llvm::ArrayRef<Size> axes, const Size& outer, const Size& inner) const {
    Sizes arranged(axes);
    arranged.erase(arranged.begin() + axis);
    arranged.insert(arranged.begin(), outer);
    arranged.push_back(inner);
    return arranged;
  }
};

/// The last parallel loops of an arranged contraction: first those that make up its rows, and then
/// those of its columns.
struct ProductLoops {
  unsigned rows = 1, columns = 1;

  static constexpr llvm::StringLiteral attribute = "cpu.loops";

  static ProductLoops of(kernel::DotOp dot) {
    auto fields = dot->getAttrOfType<mlir::DenseI32ArrayAttr>(attribute);
    return fields ? ProductLoops(fields[0], fields[1]) : ProductLoops();
  }
  void attach(kernel::DotOp dot) const {
    if (rows + columns > 2)
      dot->setAttr(attribute,
                   mlir::DenseI32ArrayAttr::get(
                       dot.getContext(), {static_cast<int>(rows), static_cast<int>(columns)}));
  }
};

/// The bytes that a variable takes in the weights.
inline int64_t resident_bytes(graph::VariableOp variable) {
  graph::TensorType type = variable.getType();
  std::optional<Panels> panels = Panels::of(variable);
  Size elements = panels ? product(panels->packed_shape(type.getShape())) : type.elements();
  return elements.constant() * graph::byte_width(type.getDtype());
}

/// Knows the buffers whose contents no call changes, and whose layout is therefore free.
class FixedBuffers {
public:
  explicit FixedBuffers(graph::ModelOp model) {
    model.walk([&](kernel::VariableOp variable) {
      if (llvm::any_of(variable->getUses(), kernel::writes))
        written_.insert(variable.getName());
    });
  }

  bool contains(mlir::Value buffer) const {
    if (auto variable = buffer.getDefiningOp<kernel::VariableOp>())
      return !written_.contains(variable.getName());
    return buffer.getDefiningOp<kernel::ConstantOp>();
  }

private:
  llvm::StringSet<> written_;
};

/// The axis of a load that is indexed by `loop` alone, if no other axis uses that loop.
inline std::optional<int64_t> axis_of_loop(kernel::LoadOp load, unsigned loop) {
  llvm::ArrayRef<Size> indices = load.getIndices();
  auto uses_loop = [&](const Size& index) {
    return (kernel::loops_in(index) & kernel::only(loop)) != 0;
  };
  const Size* found = llvm::find(indices, Size::loop(loop));
  if (found == indices.end() || llvm::count_if(indices, uses_loop) != 1)
    return std::nullopt;
  return found - indices.begin();
}

} // namespace ingot::cpu
