// Shape rules of the ops that make tensors from nothing, or from a key.
#include "dialects/graph/batch.h"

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
  TensorType key = getKey().getType(), words = getType().with(u32);
  if (key.getDtype() != u64 || words.getShape().take_front(key.rank()) != key.getShape())
    return Inferred::mistake("needs u64 keys with the first axes of {}, not {}", words, key);
  return words;
}

Val RandomBitsOp::batch(Batch& v) {
  return v.builder().create<RandomBitsOp>(getType().with(v.shape(getResult())), v(getKey()));
}

} // namespace ingot::graph
