// The innermost loop of a product, a tile of the result that is summed in registers, and how tiles
// are shared out.
#pragma once

#include "passes/cpu/emit/axis.h"

namespace ingot::cpu {

/// Where a tile finds an operand. Strides count elements.
struct TileOperand {
  V start;
  V stride;       // between rows of the left operand, or panels of the right
  V depth_stride; // between steps of the sum
};

struct TileShape {
  DType dtype;
  int rows;
  int panels; // side by side, each as wide as the register tile
  RegisterTile registers;
  int64_t result_stride;     // between rows of the result
  DType right_dtype = dtype; // halves are widened as they are loaded
  bool streams = false; // whether it reads its panels from memory, and fetches further along them
};

/// Memory that a later tile will need. A tile fetches `step` bytes of it in each step of its sum.
struct Lookahead {
  V start, step;

  Lookahead after(V steps) const {
    return {advance(start, start.code().ops.getI8Type(), steps * step), step};
  }
};

/// result = (adds ? result : 0) + a * b, over `depth` steps. Calls a function that all products
/// with this shape and these constant strides share.
void multiply_tile(Program& program, const TileShape& shape, const TileOperand& a,
                   const TileOperand& b, V depth, V result, V adds, const Lookahead& ahead = {});

/// Splits `extent` into the fewest equal blocks of at most `limit`, in multiples of `unit`.
V even_blocks(V extent, int64_t limit, int64_t unit);

/// The accesses after a product's dot that move with both of these loops.
OpSet epilogue_streams(Kernel& kernel, unsigned row, unsigned column);

/// Visits a part of a product's result in vectors, with their row and column in that part.
void for_each_result(const Body& outside, kernel::DotOp dot, const Span& m, const Span& n,
                     int lanes, llvm::function_ref<void(Body&, V row, V column)> visit);

struct Range {
  V begin, end;
};

/// A product to be shared between threads. Whatever part of it one gets, it has to prepare both
/// operands of that part, which costs as much as some more rows and columns.
struct Sharing {
  V rows, columns;
  RegisterTile tile;
  int64_t row_overhead, column_overhead;
};

/// Visits a task's share of a batch of products, cut by rows or by columns as suits them.
void share_product(Task& task, llvm::ArrayRef<Size> batch, const Sharing& sharing,
                   llvm::function_ref<void(const Vs& outer, Range rows, Range columns)> visit);

} // namespace ingot::cpu
