// What the families of vectorised functions share.
#pragma once

#include "passes/cpu/emit/maths.h"

#include <mlir/Dialect/Vector/IR/VectorOps.h>

namespace ingot::cpu {

inline bool is_single(V x) { return x.element().isF32(); }

inline V bits_of(V x) {
  return bitcast(x, x.code().ops.getIntegerType(x.element().getIntOrFloatBitWidth()));
}

inline V copy_sign(V magnitude, V sign) {
  int lanes = std::max(magnitude.lanes(), sign.lanes());
  mlir::Value first = splat(magnitude, lanes), second = splat(sign, lanes);
  return sign.code().create<mlir::LLVM::CopySignOp>(first, second);
}

/// The bitwise or of all lanes.
inline V any_lane(V x) {
  if (x.lanes() == 1)
    return x;
  return x.code().create<mlir::vector::ReductionOp>(mlir::vector::CombiningKind::OR, x.value());
}

/// The sum of coefficient(k) * x^(k - first) for k from `first` to `last`.
inline V polynomial(V x, int first, int last, llvm::function_ref<double(int)> coefficient) {
  V sum = x.like(coefficient(last));
  for (int k = last - 1; k >= first; --k)
    sum = fma(sum, x, x.like(coefficient(k)));
  return sum;
}

} // namespace ingot::cpu
