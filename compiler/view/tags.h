// Numbers that travel in an op's location. Passes hand locations on, so what an op became can be
// traced back to it without any pass knowing.
#pragma once

#include "dialects/graph/location.h"

#include <mlir/IR/Builders.h>

namespace ingot::view {

enum class Tag { layer, node, step, buffer };

inline constexpr int none = -1;

inline void add_tag(mlir::Operation* op, Tag tag, int number) {
  mlir::Builder b(op->getContext());
  mlir::Location location = op->getLoc();
  mlir::Location tagged =
      b.getFusedLoc(location, b.getDenseI32ArrayAttr({static_cast<int>(tag), number}));
  op->setLoc(graph::is_gradient(location) ? graph::gradient_location(tagged) : tagged);
}

/// An op that stands in for several has a number from each.
inline llvm::SmallVector<int, 1> tags_of(mlir::Operation* op, Tag tag) {
  llvm::SmallVector<int, 1> numbers;
  op->getLoc()->walk([&](mlir::Location location) {
    auto fused = llvm::dyn_cast<mlir::FusedLocWith<mlir::DenseI32ArrayAttr>>(location);
    if (fused && fused.getMetadata().size() == 2 && fused.getMetadata()[0] == static_cast<int>(tag))
      numbers.push_back(fused.getMetadata()[1]);
    return mlir::WalkResult::advance();
  });
  return numbers;
}

inline int tag_of(mlir::Operation* op, Tag tag) {
  llvm::SmallVector<int, 1> numbers = tags_of(op, tag);
  return numbers.empty() ? none : numbers.front();
}

/// A saved graph's locations may hold anything, look-alikes of tags too. This keeps what they mean.
inline void remove_tags(mlir::Operation* op) {
  mlir::Location plain = mlir::UnknownLoc::get(op->getContext());
  if (auto place = op->getLoc()->findInstanceOf<mlir::FileLineColLoc>())
    plain = place;
  if (auto named = op->getLoc()->findInstanceOf<mlir::NameLoc>())
    plain = mlir::NameLoc::get(named.getName(), plain);
  op->setLoc(graph::is_gradient(op->getLoc()) ? graph::gradient_location(plain) : plain);
}

} // namespace ingot::view
