// Ops that all ranks of a group run together. Each rank has to reach the same ones, with the same
// shapes. A gradient is that of the sum of all ranks' losses. Without a group there is one rank.
#pragma once

#include <ingot/module.h>

namespace ingot {

/// The sum of all ranks' tensors.
Tensor all_reduce(const Operand& x);
/// Of that sum, this rank's row. The first extent is `Scope::ranks().count`.
Tensor reduce_scatter(const Operand& x);
/// All ranks' tensors, along a new first axis.
Tensor all_gather(const Operand& x);

/// This rank's equal share of the elements, as a vector. Zeros fill the last shares up. It needs no
/// other rank.
Tensor own_part(const Operand& x);
/// The tensor of this shape that the ranks' parts make up.
Tensor join_parts(const Operand& part, const Shape& shape);

} // namespace ingot
