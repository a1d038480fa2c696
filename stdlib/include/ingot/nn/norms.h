// Normalisation. Each layer has `weight`, which starts as ones, and most have `bias`.
#pragma once

#include <ingot/nn/containers.h>
#include <ingot/ops/spatial.h>

namespace ingot::nn {

struct NormOptions {
  double eps = 1e-5;
  bool affine = true; ///< whether there are parameters
  bool bias = true;
  DType dtype = f32;
};

/// The parameters of a norm.
struct Affine {
  std::optional<Variable> weight, bias;
};

/// Over the last axes, which have this shape.
class LayerNorm : public Affine {
public:
  LayerNorm(const Scope& scope, const PerAxis& shape, const NormOptions& options = {},
            Location location = Location::current());
  Tensor operator()(const Operand& x) const;

private:
  Shape shape_;
  double eps_;
};

struct RMSNormOptions {
  std::optional<double> eps = {}; ///< by default, the machine epsilon of f32, or of f64
  bool affine = true;
  DType dtype = f32;
};

class RMSNorm : public Affine {
public:
  RMSNorm(const Scope& scope, const PerAxis& shape, const RMSNormOptions& options = {},
          Location location = Location::current());
  Tensor operator()(const Operand& x) const;

private:
  Shape shape_;
  std::optional<double> eps_;
};

/// Over each group of neighbouring channels of [batch, channels, ...].
class GroupNorm : public Affine {
public:
  GroupNorm(const Scope& scope, std::int64_t groups, std::int64_t channels,
            const NormOptions& options = {}, Location location = Location::current());
  Tensor operator()(const Operand& x) const;

private:
  std::int64_t groups_, channels_;
  double eps_;
};

struct BatchNormOptions {
  double eps = 1e-5;
  std::optional<double> momentum = 0.1; ///< without one, every batch counts the same
  bool affine = true;
  DType dtype = f32;
};

/// Over each channel of [batch, channels, ...]. In training it uses the batch's statistics, and
/// updates the state `running_mean`, `running_var` and `num_batches_tracked`.
class BatchNorm : public Affine {
public:
  BatchNorm(const Scope& scope, std::int64_t channels, const BatchNormOptions& options = {},
            Location location = Location::current());
  Tensor operator()(const Operand& x, Mode mode = Mode::inference) const;

  Variable running_mean, running_var, num_batches_tracked;

private:
  BatchNormOptions options_;
};

using BatchNorm1d = BatchNorm;
using BatchNorm2d = BatchNorm;

} // namespace ingot::nn
