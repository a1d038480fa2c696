#include "stdlib/support.h"

#include <ingot/nn/norms.h>

#include <cfloat>

namespace ingot::nn {
namespace {

Affine declare_affine(const char* layer, Location location, const Scope& scope,
                      const PerAxis& extents, const NormOptions& options) {
  Shape shape(extents.values.begin(), extents.values.end());
  Affine affine;
  if (options.affine)
    affine.weight =
        declare(layer, location, scope, "weight", options.dtype, shape, init::constant(1));
  if (options.affine && options.bias)
    affine.bias = declare(layer, location, scope, "bias", options.dtype, shape);
  return affine;
}

/// Broadcasts in front of this many further axes.
Tensor before(int trailing, const Operand& x) {
  Shape shape = x.tensor().shape();
  shape.resize(shape.size() + trailing, 1);
  return reshape(x, shape);
}

Tensor scale_and_shift(const Affine& affine, Tensor x, int trailing = 0) {
  if (affine.weight)
    x = x * before(trailing, *affine.weight);
  return affine.bias ? x + before(trailing, *affine.bias) : x;
}

Tensor standardize(const Tensor& x, const Axes& axes, double eps) {
  Tensor centred = x - mean(x, axes, true);
  return centred * rsqrt(mean(centred * centred, axes, true) + eps);
}

Axes last_axes(const CallSite& site, const Tensor& x, const Shape& shape) {
  std::vector<int> axes;
  for (const Dim& extent : shape) {
    axes.push_back(static_cast<int>(std::ssize(axes) - std::ssize(shape)));
    require_extent(site, x, axes.back(), extent);
  }
  return axes;
}

/// The elements in one channel of one example.
Dim per_channel(const Tensor& x) {
  Dim count = 1;
  for (int axis = 2; axis < x.rank(); ++axis)
    count = count * x.dim(axis);
  return count;
}

} // namespace

LayerNorm::LayerNorm(const Scope& scope, const PerAxis& shape, const NormOptions& options,
                     Location location)
    : Affine(declare_affine("nn::LayerNorm", location, scope, shape, options)),
      shape_(shape.values.begin(), shape.values.end()), eps_(options.eps) {}

Tensor LayerNorm::operator()(const Operand& x) const {
  CallSite site("nn::LayerNorm", x.location());
  return narrowed(
      scale_and_shift(*this, standardize(widened(x), last_axes(site, x.tensor(), shape_), eps_)),
      x);
}

RMSNorm::RMSNorm(const Scope& scope, const PerAxis& shape, const RMSNormOptions& options,
                 Location location)
    : Affine(declare_affine("nn::RMSNorm", location, scope, shape,
                            {.affine = options.affine, .bias = false, .dtype = options.dtype})),
      shape_(shape.values.begin(), shape.values.end()), eps_(options.eps) {}

Tensor RMSNorm::operator()(const Operand& x) const {
  CallSite site("nn::RMSNorm", x.location());
  Tensor v = widened(x);
  double eps = eps_.value_or(v.dtype() == f64 ? DBL_EPSILON : FLT_EPSILON);
  return narrowed(
      scale_and_shift(*this, v * rsqrt(mean(v * v, last_axes(site, v, shape_), true) + eps)), x);
}

GroupNorm::GroupNorm(const Scope& scope, std::int64_t groups, std::int64_t channels,
                     const NormOptions& options, Location location)
    : groups_(groups), channels_(channels), eps_(options.eps) {
  if (groups < 1 || channels % groups != 0)
    CallSite("nn::GroupNorm", location)
        .fail(std::to_string(groups) + " groups do not divide " + std::to_string(channels) +
              " channels");
  static_cast<Affine&>(*this) = declare_affine("nn::GroupNorm", location, scope, channels, options);
}

Tensor GroupNorm::operator()(const Operand& x) const {
  CallSite site("nn::GroupNorm", x.location());
  Tensor v = widened(x);
  require_extent(site, v, 1, channels_);
  Tensor grouped = reshape(v, {v.dim(0), groups_, channels_ / groups_, per_channel(v)});
  return narrowed(
      scale_and_shift(*this, reshape(standardize(grouped, {2, 3}, eps_), v.shape()), v.rank() - 2),
      x);
}

BatchNorm::BatchNorm(const Scope& scope, std::int64_t channels, const BatchNormOptions& options,
                     Location location)
    : Affine(declare_affine("nn::BatchNorm", location, scope, channels,
                            {.affine = options.affine, .dtype = options.dtype})),
      running_mean(scope.state("running_mean", options.dtype, {channels}, {}, location)),
      running_var(
          scope.state("running_var", options.dtype, {channels}, init::constant(1), location)),
      num_batches_tracked(scope.state("num_batches_tracked", i64, {}, {}, location)),
      options_(options) {}

Tensor BatchNorm::operator()(const Operand& x, Mode mode) const {
  CallSite site("nn::BatchNorm", x.location());
  Tensor v = widened(x), centre = widened(running_mean), variance = widened(running_var);
  require_extent(site, v, 1, running_mean.shape()[0]);
  int trailing = v.rank() - 2;

  if (mode == Mode::training) {
    Dim count = v.dim(0) * per_channel(v);
    check(Operand(count) != 1, "training needs more than one value for each channel, not {}",
          {count});
    std::vector<int> axes{0};
    for (int axis = 2; axis < v.rank(); ++axis)
      axes.push_back(axis);
    // An empty batch, such as one rank's share of a short one, changes nothing.
    Tensor counts = Operand(count) > 0;
    num_batches_tracked.assign(num_batches_tracked + cast(counts, i64));
    Tensor share = options_.momentum ? cast(*options_.momentum, v.dtype())
                                     : 1 / cast(num_batches_tracked, v.dtype());
    auto update = [&](const Variable& running, const Tensor& value) {
      Tensor moved = widened(running) * (1 - share) + value * share;
      running.assign(where(counts, cast(moved, running.dtype()), running));
    };
    centre = mean(v, axes);
    variance = var(v, axes);
    update(running_mean, centre);
    update(running_var, variance * count / (count - 1));
  }
  Tensor y = (v - before(trailing, centre)) * before(trailing, rsqrt(variance + options_.eps));
  return narrowed(scale_and_shift(*this, y, trailing), x);
}

} // namespace ingot::nn
