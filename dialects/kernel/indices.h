// The algebra of index expressions: sizes in which loop indices appear.
#pragma once

#include "dialects/size/size.h"

#include <mlir/IR/ValueRange.h>

namespace ingot::kernel {

/// A set of loops, a bit for each.
using LoopSet = uint32_t;

inline LoopSet only(unsigned loop) { return LoopSet{1} << loop; }
inline LoopSet first_loops(size_t count) { return (LoopSet{1} << count) - 1; }
LoopSet loops_in(const Size& index);
bool uses_operands(const Size& index);

/// The expressions with only the operands that they use, so that they depend on no more than they
/// must.
std::pair<Sizes, llvm::SmallVector<mlir::Value>> with_used_operands(llvm::ArrayRef<Size> indices,
                                                                    mlir::ValueRange operands);

/// `i[first]`, `i[first + 1]`, ...
Sizes loop_indices(size_t count, size_t first = 0);

/// The row-major position of `indices` in `shape`.
Size flatten(llvm::ArrayRef<Size> indices, llvm::ArrayRef<Size> shape);
/// The inverse of flatten, for a position inside the shape. flatten undoes it exactly.
Sizes unflatten(const Size& position, llvm::ArrayRef<Size> shape);

/// Replaces each loop index `i[k]` by `replacements[k]`.
Size replace_loops(const Size& index, llvm::ArrayRef<Size> replacements);
/// Removes the divisions whose result follows from the loops' extents.
Size simplify(const Size& index, llvm::ArrayRef<Size> extents);

/// How much `index` grows with each step of a loop, if that is the same throughout.
std::optional<Size> stride_of(const Size& index, unsigned loop);

/// The loops of `position`, outermost first, if it counts through [0, count) once as they run.
std::optional<llvm::SmallVector<unsigned>>
dense_order(const Size& position, llvm::ArrayRef<Size> extents, const Size& count);

} // namespace ingot::kernel
