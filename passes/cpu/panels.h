// The layouts of weights, and the loops that they serve.
#pragma once

#include "passes/support/blocks.h"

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

/// How a variable lies in the weights: its axes in another order, and then maybe in panels. Entry
/// points declare it with the axes in that order. A quantised one lies as `blocks` says instead.
struct Layout {
  explicit Layout(graph::VariableOp variable)
      : type(variable.getType()), order(llvm::to_vector(llvm::seq(type.rank()))),
        panels(Panels::of(variable)), blocks(BlockLayout::of(variable)) {
    if (auto given = variable->getAttrOfType<mlir::DenseI64ArrayAttr>(order_attribute))
      order.assign(given.asArrayRef().begin(), given.asArrayRef().end());
  }

  graph::TensorType type;
  llvm::SmallVector<int64_t> order;
  std::optional<Panels> panels;
  std::optional<BlockLayout> blocks;

  static constexpr llvm::StringLiteral order_attribute = "cpu.order";

  static void attach_order(graph::VariableOp variable, llvm::ArrayRef<int64_t> order) {
    variable->setAttr(order_attribute, mlir::DenseI64ArrayAttr::get(variable.getContext(), order));
  }

  bool is_row_major() const {
    return blocks ? blocks->width == 1 : !panels && llvm::is_sorted(order);
  }
  Sizes ordered_shape() const { return graph::pick(type.getShape(), order); }
  int64_t bytes() const {
    if (blocks)
      return blocks->bytes();
    Size elements = panels ? product(panels->packed_shape(ordered_shape())) : type.elements();
    return elements.constant() * graph::byte_width(type.getDtype());
  }
};

/// Knows the buffers that kernels only load from, and whose elements can therefore lie anywhere.
class FixedBuffers {
public:
  explicit FixedBuffers(graph::ModelOp model) {
    model.walk([&](kernel::VariableOp variable) {
      if (!is_only_loaded(variable) || variable.getStorage())
        bound_.insert(variable.getName());
    });
  }

  bool contains(mlir::Value buffer) const {
    if (auto variable = buffer.getDefiningOp<kernel::VariableOp>())
      return !bound_.contains(variable.getName());
    return buffer.getDefiningOp<kernel::ConstantOp>() && is_only_loaded(buffer);
  }

private:
  static bool is_only_loaded(mlir::Value buffer) {
    return llvm::all_of(buffer.getUsers(), llvm::IsaPred<kernel::LoadOp>);
  }

  llvm::StringSet<> bound_;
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

/// Whether a load's buffer is cut into panels of this width along `loop`.
inline bool lies_in_panels(kernel::LoadOp load, unsigned loop, int64_t width) {
  std::optional<Panels> panels = Panels::of(load.getBuffer().getDefiningOp());
  return panels && panels->width == width && axis_of_loop(load, loop) == panels->axis;
}

} // namespace ingot::cpu
