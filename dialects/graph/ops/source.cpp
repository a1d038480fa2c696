// Shape rules of the ops that make tensors from nothing, or from a key.
#include "dialects/graph/builder.h"

using namespace mlir;

namespace ingot::graph {

Inferred ConstantOp::infer() {
  auto literal = dyn_cast<DenseIntOrFPElementsAttr>(getValue());
  DType dtype = getType().getDtype();
  if (!literal || literal.getElementType() != literal_type(getContext(), dtype))
    return Inferred::mistake("needs a dense literal of {}", dtype);
  return getType().with(Sizes(literal.getType().getShape()));
}

Inferred IotaOp::infer() {
  if (!are_ascending_axes(getAxis(), getType().rank()))
    return Inferred::mistake("{} has no axis {}", getType(), getAxis());
  return getType().with(i64);
}

Inferred SizeOp::infer() { return scalar_type(getContext(), i64); }

Inferred RandomBitsOp::infer() {
  if (getKey().getType() != scalar_type(getContext(), u64))
    return Inferred::mistake("needs a key of u64[], not {}", getKey().getType());
  return getType().with(u32);
}

} // namespace ingot::graph
