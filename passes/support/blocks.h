// Where the blocks of a quantised variable lie, and the products that multiply them as integers.
#pragma once

#include "dialects/graph/storage.h"
#include "dialects/kernel/indices.h"
#include "dialects/kernel/kernel.h"

namespace ingot {

/// The variable is a stack of matrices. Each has rows of blocks, which come in panels of `width`
/// rows, the last one padded with zeros. A panel takes a block from each of its rows at a time, and
/// interleaves them: by 2 bytes where they hold an f16, and elsewhere by 4. So one vector holds the
/// same part of neighbouring rows. With a width of 1, this is the order in files.
class BlockLayout {
public:
  static constexpr llvm::StringLiteral attribute = "cpu.interleaved";

  /// Of a declaration of a variable or a buffer, if it holds blocks.
  static std::optional<BlockLayout> of(mlir::Operation* declaration) {
    if (auto variable = llvm::dyn_cast<graph::VariableOp>(declaration))
      return of(variable, variable.getType());
    auto buffer = llvm::dyn_cast<kernel::VariableOp>(declaration);
    return buffer ? of(buffer, kernel::contents(buffer)) : std::nullopt;
  }
  static std::optional<BlockLayout> of(kernel::LoadOp load) {
    return of(load.getBuffer().getDefiningOp());
  }

  graph::StorageAttr storage;
  const graph::BlockFormat* format;
  int64_t width;
  int64_t matrices, rows, blocks; // the last are those of a row

  /// The indices of an element, as the layout counts them.
  struct Place {
    Size matrix, row, column;
  };
  Place locate(llvm::ArrayRef<Size> indices) const { return split(indices, kernel::flatten); }

  int64_t panels() const { return llvm::divideCeilSigned(rows, width); }
  int64_t panel_bytes() const { return blocks * format->bytes * width; }
  int64_t bytes() const { return matrices * panels() * panel_bytes(); }
  Size panel_start(const Place& place) const {
    return (place.matrix * panels() + floor_div(place.row, width)) * panel_bytes();
  }

  /// How many bytes of a block stay together around this one.
  int unit(const Size& byte) const {
    int64_t into_halves = byte.constant() - format->factor_byte;
    return byte.is_constant() && into_halves >= 0 && into_halves < format->half_bytes() ? 2 : 4;
  }
  /// Its place among those.
  Size in_unit(const Size& byte) const {
    return floor_mod(byte - (format->factor_byte == 0 ? format->half_bytes() : 0), unit(byte));
  }
  /// Where a byte of a block lies among the interleaved ones, for a row of the panel.
  Size interleave(const Size& byte, const Size& row) const {
    return (byte - in_unit(byte)) * width + row * unit(byte) + in_unit(byte);
  }

private:
  template <typename Op>
  static std::optional<BlockLayout> of(Op declaration, graph::TensorType type) {
    if (!graph::block_format(declaration.getStorageAttr()))
      return std::nullopt;
    auto given = declaration->template getAttrOfType<mlir::IntegerAttr>(attribute);
    return BlockLayout(declaration.getStorageAttr(), type, given ? given.getInt() : 1);
  }

  BlockLayout(graph::StorageAttr storage, graph::TensorType type, int64_t width)
      : storage(storage), format(graph::block_format(storage)), width(width), type_(type) {
    Place extents = split(type.getShape(), [](llvm::ArrayRef<Size> outer, llvm::ArrayRef<Size>) {
      return product(outer);
    });
    matrices = extents.matrix.constant();
    rows = type.rank() > 1 ? extents.row.constant() : 1;
    blocks = extents.column.constant() / format->elements;
  }

  Place split(llvm::ArrayRef<Size> values,
              llvm::function_ref<Size(llvm::ArrayRef<Size>, llvm::ArrayRef<Size>)> join) const {
    graph::Axes outer = graph::other_axes(storage.getAxis(), type_.rank());
    Size row = outer.empty() ? 0 : values[outer.pop_back_val()];
    return {join(graph::pick(values, outer), graph::pick(type_.getShape(), outer)), row,
            values[storage.getAxis()]};
  }

  graph::TensorType type_;
};

/// Marks a dot whose left operand is quantised as it is used, and whose right one loads blocks.
inline constexpr llvm::StringLiteral integer_attribute = "cpu.integer";

/// The load of a quantised variable that `value` is, in whatever type of floats; else null.
inline kernel::LoadOp as_block_load(mlir::Value value) {
  while (auto cast = value.getDefiningOp<graph::CastOp>()) {
    if (!graph::is_float(cast.getType().getDtype()))
      return {};
    value = cast.getInput();
  }
  auto load = value.getDefiningOp<kernel::LoadOp>();
  return load && BlockLayout::of(load) ? load : kernel::LoadOp();
}

inline bool is_integer_product(kernel::NestOp nest) {
  return llvm::any_of(nest.getOps<kernel::DotOp>(),
                      [](kernel::DotOp dot) { return dot->hasAttr(integer_attribute); });
}

} // namespace ingot
