// Operators that normalise.
#include "frontend/import/onnx/operators.h"

namespace ingot::onnx {
namespace {

using C = const Call&;

double epsilon(C c) { return c.real("epsilon", 1e-5F); }

std::vector<int> axes_from(int first, const Tensor& x) {
  std::vector<int> axes(x.rank() - first);
  std::iota(axes.begin(), axes.end(), first);
  return axes;
}

/// In the type of the statistics, or a wider one.
Tensor stashed(C c) { return c.dtype("stash_type", f32) == f64 ? cast(c[0], f64) : widened(c[0]); }

struct Moments {
  Moments(const Tensor& x, const Axes& axes)
      : centre(mean(x, axes, true)), centred(x - centre),
        variance(mean(square(centred), axes, true)) {}

  Tensor centre, centred, variance;
};

Tensor scale_channels(C c, const Tensor& x, int rank) {
  return x * along(c[1], 1, rank) + along(c[2], 1, rank);
}

Tensors batch_norm(C c) {
  Tensor x = widened(c.ranked(0, 1, max_rank));
  int rank = x.rank();
  bool is_training = c.opset() >= 14 ? c.flag("training_mode") : c.wants(1);
  if (!is_training) {
    Tensor scale = c[1] * rsqrt(widened(c[4]) + epsilon(c));
    return {cast((x - along(c[3], 1, rank)) * along(scale, 1, rank) + along(c[2], 1, rank),
                 c[0].dtype())};
  }
  std::vector<int> axes = c.flag("spatial", true) ? axes_from(0, x) : std::vector{0};
  std::erase(axes, 1);
  Moments moments(x, axes);
  Tensor centre = reshape(moments.centre, c[3].shape()),
         variance = reshape(moments.variance, c[4].shape());
  auto running = [&, momentum = c.real("momentum", 0.9F)](const Tensor& old, const Tensor& now) {
    return cast(old * momentum + now * (1 - momentum), old.dtype());
  };
  return {cast(scale_channels(c, moments.centred * rsqrt(moments.variance + epsilon(c)), rank),
               c[0].dtype()),
          running(c[3], centre), running(c[4], variance), cast(centre, c[3].dtype()),
          cast(variance, c[4].dtype())};
}

Tensor instance_norm(C c) {
  Tensor x = widened(c.ranked(0, 2, max_rank));
  Moments moments(x, axes_from(2, x));
  return cast(scale_channels(c, moments.centred * rsqrt(moments.variance + epsilon(c)), x.rank()),
              c[0].dtype());
}

Tensor group_norm(C c) {
  Tensor given = c.ranked(0, 2, max_rank);
  Dim groups = c.positive("num_groups");
  Moments moments(reshape(stashed(c), {given.dim(0), groups,
                                       given.dim(1) / groups * product(extents(given, 2))}),
                  2);
  Tensor y = moments.centred * rsqrt(moments.variance + epsilon(c));
  // Opset 18 has a scale and a bias for each group.
  y = c.opset() < 21 ? reshape(scale_channels(c, y, 3), given.shape())
                     : scale_channels(c, reshape(y, given.shape()), given.rank());
  return cast(y, given.dtype());
}

Tensors layer_norm(C c) {
  Tensor x = stashed(c);
  Moments moments(x, axes_from(c.axis("axis", -1, x.rank()), x));
  Tensor inverse = rsqrt(moments.variance + epsilon(c)), y = moments.centred * inverse * c[1];
  DType stash = c.dtype("stash_type", f32);
  return {cast(c.has(2) ? y + c[2] : y, c[0].dtype()), cast(moments.centre, stash),
          cast(inverse, stash)};
}

Tensor rms_norm(C c) {
  Tensor x = stashed(c);
  return cast(
      x * rsqrt(mean(square(x), axes_from(c.axis("axis", -1, x.rank()), x), true) + epsilon(c)) *
          c[1],
      c[1].dtype());
}

Tensor mean_variance_norm(C c) {
  Moments moments(widened(c[0]), c.axes(c.list("axes", 1).value_or(Shape{0, 2, 3}), c[0].rank()));
  return cast(moments.centred / (sqrt(moments.variance) + 1e-9), c[0].dtype());
}

Tensor unit_norm(C c) {
  Tensor x = widened(c[0]), length = norm(x, c.axis("axis", -1, x.rank()), true,
                                          static_cast<double>(c.positive("p", 2)));
  return cast(x / where(length == 0, 1, length), c[0].dtype());
}

Tensor local_response_norm(C c) {
  Tensor x = widened(c.ranked(0, 2, max_rank));
  std::int64_t size = c.positive("size");
  Tensor planes = reshape(square(x), {x.dim(0), 1, x.dim(1), product(extents(x, 2))});
  Tensor means =
      avg_pool(planes, {size, 1},
               {.stride = 1, .padding = {(size - 1) / 2, 0}, .padding_after = {size / 2, 0}});
  return cast(x / pow(c.real("bias", 1) + c.real("alpha", 1e-4) * reshape(means, x.shape()),
                      c.real("beta", 0.75)),
              c[0].dtype());
}

} // namespace

Operators norm_operators() {
  return {
      {"BatchNormalization", 7, batch_norm},  {"InstanceNormalization", 6, instance_norm},
      {"GroupNormalization", 18, group_norm}, {"LayerNormalization", 17, layer_norm},
      {"RMSNormalization", 23, rms_norm},     {"MeanVarianceNormalization", 9, mean_variance_norm},
      {"LpNormalization", 1, unit_norm},      {"LRN", 1, local_response_norm}};
}

} // namespace ingot::onnx
