// Operators that draw random numbers. They share the model's key, so a node's own seed is not used.
#include "frontend/import/onnx/operators.h"

namespace ingot::onnx {
namespace {

using C = const Call&;

Tensor draw(C c) {
  bool is_like = c.node.op.ends_with("Like");
  Shape shape = is_like ? c.value(0).shape() : to_shape(c.get<Integers>("shape"));
  DType dtype = c.dtype("dtype", is_like ? c.value(0).dtype() : f32);
  return c.node.op.starts_with("RandomNormal")
             ? random_normal(c.random_key(), dtype, shape, c.real("mean", 0), c.real("scale", 1))
             : random_uniform(c.random_key(), dtype, shape, c.real("low", 0), c.real("high", 1));
}

Tensor multinomial(C c) {
  Tensor logits = c.ranked(0, 2);
  return cast(random_categorical(
                  c.random_key(),
                  broadcast_to(expand_dims(logits, 1),
                               {logits.dim(0), c.positive("sample_size", 1), logits.dim(1)})),
              c.dtype("dtype", i32));
}

Tensors dropout(C c) {
  Tensor x = c[0];
  if (!c.has(2) || c.constant(2) == 0)
    return {x, ones(c.opset() < 10 ? x.dtype() : boolean, x.shape())};
  Tensor kept = 1 - where(c.scalar(2), c.has(1) ? widened(c.scalar(1)) : full(f32, {}, 0.5), 0);
  Tensor mask = random_bernoulli(c.random_key(), x.shape(), kept);
  return {cast(x * mask / kept, x.dtype()), mask};
}

} // namespace

Operators random_operators() {
  return {{"RandomNormal", 1, draw},
          {"RandomNormalLike", 1, draw},
          {"RandomUniform", 1, draw},
          {"RandomUniformLike", 1, draw},
          {"Bernoulli", 15,
           [](C c) {
             return cast(random_bernoulli(c.random_key(), c[0].shape(), c[0]),
                         c.dtype("dtype", c[0].dtype()));
           }},
          {"Multinomial", 7, multinomial},
          {"Dropout", 7, dropout}};
}

} // namespace ingot::onnx
