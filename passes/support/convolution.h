// What a convolution's kernel keeps of its origin, for a back end that chooses layouts.
#pragma once

#include "dialects/kernel/indices.h"
#include "dialects/kernel/kernel.h"

namespace ingot {

/// On the dot. Its left operand is the weight, unless the result is. It holds until loops change.
struct Convolution {
  graph::Part part;         // of the result
  kernel::LoopSet channels; // the loops over groups, and over the channels in a group

  static constexpr llvm::StringLiteral part_attribute = "convolution",
                                       channels_attribute = "channels";

  /// Reads the marks, and removes them.
  static std::optional<Convolution> take(kernel::DotOp dot) {
    auto part = llvm::dyn_cast_or_null<mlir::StringAttr>(dot->removeAttr(part_attribute));
    auto loops = llvm::dyn_cast_or_null<graph::SizesAttr>(dot->removeAttr(channels_attribute));
    std::optional<graph::Part> known = part ? graph::symbolizePart(part) : std::nullopt;
    if (!known || !loops)
      return std::nullopt;
    Convolution convolution{*known, 0};
    for (const Size& index : loops.getValue())
      convolution.channels |= kernel::loops_in(index);
    return convolution;
  }

  static void mark(kernel::DotOp dot, graph::Part part, const Sizes& channel_indices) {
    mlir::MLIRContext* context = dot.getContext();
    dot->setAttr(part_attribute, mlir::StringAttr::get(context, graph::stringifyPart(part)));
    dot->setAttr(channels_attribute, graph::SizesAttr::get(context, channel_indices));
  }
};

} // namespace ingot
