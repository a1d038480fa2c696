// Random tensors. A key is a u64 scalar, and the same key gives the same values, so use each key
// once: draw from it, or derive others from it.
//
// Parameters broadcast to `shape`. Floats are differentiable in their parameters, and NaN where one
// is invalid. For the other types, an invalid parameter fails the call.
#pragma once

#include <ingot/module.h>

namespace ingot {

/// A new key for each integer in `data`, such as a step or an index. The two broadcast.
Tensor random_fold_in(const Operand& key, const Operand& data);
/// The keys that folding in 0, 1, ..., count - 1 gives.
std::vector<Tensor> random_split(const Operand& key, int count = 2);

/// u32 words, by Philox4x32-10.
Tensor random_bits(const Operand& key, const Shape& shape);

/// In [low, high), after rounding too. Equal bounds give `low`.
Tensor random_uniform(const Operand& key, DType dtype, const Shape& shape, const Operand& low = 0,
                      const Operand& high = 1);
Tensor random_normal(const Operand& key, DType dtype, const Shape& shape, const Operand& mean = 0,
                     const Operand& stddev = 1);
/// The exponential of a normal value with these parameters.
Tensor random_lognormal(const Operand& key, DType dtype, const Shape& shape,
                        const Operand& mean = 0, const Operand& stddev = 1);
/// `scale` is the mean.
Tensor random_exponential(const Operand& key, DType dtype, const Shape& shape,
                          const Operand& scale = 1);
/// `alpha` is the distribution's shape, and the mean is alpha * scale.
Tensor random_gamma(const Operand& key, DType dtype, const Shape& shape, const Operand& alpha,
                    const Operand& scale = 1);

/// Bools that are true with the probability `p`.
Tensor random_bernoulli(const Operand& key, const Shape& shape, const Operand& p = 0.5);
/// In [low, high).
Tensor random_integers(const Operand& key, DType dtype, const Shape& shape, const Operand& low,
                       const Operand& high);
/// An i64 index along an axis, with the probabilities softmax(logits). The axis is removed.
Tensor random_categorical(const Operand& key, const Operand& logits, int axis = -1);
/// A tensor shuffled along an axis, or for a number or a size, arange(x) shuffled.
Tensor random_permutation(const Operand& key, const Operand& x, int axis = 0);

} // namespace ingot
