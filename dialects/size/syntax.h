// Reads sizes in the text of the IR. Size::str() and to_string() write them.
#pragma once

#include "dialects/size/size.h"

#include <mlir/IR/OpImplementation.h>

namespace ingot {

/// `2*batch + floordiv(seq, 4) - 1`. Loop indices are `i0`, `i1`, ... and operands `v0`, `v1`, ...;
/// a symbol whose name looks like one of those is quoted.
mlir::ParseResult parse_size(mlir::AsmParser& parser, Size& size);
/// `[batch, 784]`
mlir::ParseResult parse_sizes(mlir::AsmParser& parser, Sizes& sizes);

} // namespace ingot
