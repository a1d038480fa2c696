// Convolutions of 3x3 taps that Winograd's algorithm computes with fewer multiplications.
#pragma once

#include "dialects/kernel/kernel.h"
#include "passes/cpu/machine.h"

namespace ingot::cpu {

/// Marks the dot of a kernel whose loops are [groups..., images..., y, x, output channel] over
/// [3, 3, input channel]. Its left operand, the image, depends on y and on the first tap only
/// through their sum, and likewise on x and the second. Its right operand uses no loop of pixels.
///
/// For a weight's gradient, the loops are [groups..., 3, 3, input channel, output channel] over
/// [images..., y, x], and the right operand uses no tap. Any convolution with an output of 3x3 has
/// that form too.
struct Winograd {
  int side;        // of a tile of outputs: 2 or 4
  unsigned groups; // the number of loops that both operands may use
  bool is_weight_gradient;

  static constexpr int taps = 3;
  static constexpr llvm::StringLiteral attribute = "cpu.winograd";

  static std::optional<Winograd> of(kernel::NestOp nest) {
    for (kernel::DotOp dot : nest.getOps<kernel::DotOp>())
      if (auto fields = dot->getAttrOfType<mlir::DenseI32ArrayAttr>(attribute))
        return Winograd(fields[0], fields[1], fields[2] != 0);
    return std::nullopt;
  }
  void attach(kernel::DotOp dot) const {
    dot->setAttr(attribute,
                 mlir::DenseI32ArrayAttr::get(
                     dot.getContext(), {side, static_cast<int>(groups), is_weight_gradient}));
  }

  /// The side of a tile of inputs, and the products that each pair of channels takes for a tile.
  int span() const { return side + 2; }
  int points() const { return span() * span(); }

  /// Narrow panels keep the sums of all points in the cache.
  static RegisterTile widest_tile(const Machine& machine, int64_t channels) {
    int lanes = machine.lanes(f32), vectors = channels > lanes ? 2 : 1;
    return {(machine.vector_registers - 3) / 2, vectors, lanes};
  }

  struct ChannelBlock {
    int64_t inputs, outputs;
  };
  /// The channels whose sums a weight's gradient keeps together. Those take about as much as L2.
  static ChannelBlock gradient_block(const Machine& machine, int64_t inputs, int64_t outputs) {
    RegisterTile tile = widest_tile(machine, outputs);
    return {even_block(inputs, 64, tile.lanes), even_block(outputs, 64, tile.columns())};
  }

  /// The size of the fewest equal blocks of at most `limit`, in multiples of `unit`.
  static int64_t even_block(int64_t extent, int64_t limit, int64_t unit) {
    int64_t blocks = llvm::divideCeilSigned(extent, std::max(limit / unit, int64_t{1}) * unit);
    return llvm::divideCeilSigned(llvm::divideCeilSigned(extent, blocks), unit) * unit;
  }
};

} // namespace ingot::cpu
