// The innermost loop of a product: a tile of the result, summed in registers.
#pragma once

#include "passes/cpu/emit/kernel.h"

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
  int64_t result_stride; // between rows of the result
};

/// result = (adds ? result : 0) + a * b, over `depth` steps. Calls a function that all products
/// with this shape and these constant strides share.
void multiply_tile(Program& program, const TileShape& shape, const TileOperand& a,
                   const TileOperand& b, V depth, V result, V adds);

} // namespace ingot::cpu
