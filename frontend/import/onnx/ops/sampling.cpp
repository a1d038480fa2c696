// Operators that read an image at coordinates that are data.
#include "frontend/import/onnx/ops/interpolation.h"
#include "frontend/import/onnx/ops/windows.h"

#include <cmath>

namespace ingot::onnx {
namespace {

using C = const Call&;

/// For each choice of one tap along each spatial axis, its weighted elements of `x`, which is
/// [batch, channels, spatial...]. Taps broadcast to [batch, places...], and each result is
/// [batch, channels, places...]. There are zeros outside.
Tensors weighted_corners(const Tensor& x, const std::vector<Taps>& axes, const Taps& chosen = {}) {
  Tensors found;
  if (chosen.size() < axes.size()) {
    for (const Tap& tap : axes[chosen.size()]) {
      Taps more = chosen;
      more.push_back(tap);
      std::ranges::copy(weighted_corners(x, axes, more), std::back_inserter(found));
    }
    return found;
  }
  Tensors coordinates;
  Tensor weight = ones(x.dtype(), {});
  for (const Tap& tap : chosen) {
    coordinates.push_back(cast(tap.position, i64));
    weight = weight * tap.weight;
  }
  Tensor positions = positions_within(coordinates, extents(x, 2));
  Shape places = extents(positions, 1);
  Tensor picked = take_along_axis(reshape(x, extents(x, 0, 2) + Shape{product(extents(x, 2))}),
                                  reshape(positions, {positions.dim(0), 1, product(places)}), 2);
  return {where(expand_dims(positions >= 0, 1),
                reshape(picked, extents(x, 0, 2) + places) *
                    expand_dims(broadcast_to(weight, positions.shape()), 1),
                zeros(x.dtype(), {}))};
}

Tensor sample(const Tensor& x, const std::vector<Taps>& axes) {
  Tensors corners = weighted_corners(x, axes);
  return std::accumulate(corners.begin() + 1, corners.end(), corners[0], std::plus<>());
}

Tensor grid_sample(C c) {
  Tensor given = c.ranked(0, 3, 5), grid = widened(c.ranked(1, given.rank()));
  int count = given.rank() - 2;
  c.require(grid.dim(-1) == count,
            "needs " + std::to_string(count) + " coordinates, not a grid of " + grid.type_name());
  std::string mode = c.choice("mode", {"linear", "nearest", "cubic", "bilinear", "bicubic"}),
              padding = c.choice("padding_mode", {"zeros", "border", "reflection"});
  bool aligns = c.flag("align_corners");
  Tensor x = mode == "nearest" ? given : widened(given);

  std::vector<Taps> axes;
  for (int axis = 0; axis < count; ++axis) {
    Dim extent = x.dim(axis + 2);
    // -1 and 1 stand for `low` and `low + span`.
    double low = aligns ? 0 : -0.5;
    Tensor span = cast(aligns ? extent - 1 : extent, grid.dtype());
    auto brought_in = [&](Tensor at) {
      if (padding == "reflection")
        at = where(span == 0, 0, span - abs((at - low) % (2 * span) - span) + low);
      return padding == "zeros" ? at : clip(at, 0, extent - 1);
    };
    Tensor at = (element(grid, -1, count - 1 - axis) + 1) / 2 * span + low;
    if (mode == "nearest") {
      axes.push_back({{round(brought_in(at)), ones(x.dtype(), {})}});
    } else if (mode.ends_with("linear")) {
      axes.push_back(taps_around(brought_in(at), {}));
    } else {
      for (Tap& tap : axes.emplace_back(taps_around(at, {-0.75})))
        tap.position = brought_in(tap.position);
    }
  }
  return cast(sample(x, axes), given.dtype());
}

Tensor affine_grid(C c) {
  Shape size = c.sizes(1);
  c.require(size.size() == 4 || size.size() == 5, "needs the size of a batch of images or volumes");
  Shape spatial(size.begin() + 2, size.end());
  int count = static_cast<int>(spatial.size());
  Tensor theta = widened(c.ranked(0, 3));
  Tensors columns{ones(theta.dtype(), spatial)};
  for (int axis = 0; axis < count; ++axis) {
    Tensor at = cast(arange(spatial[axis]), theta.dtype());
    Tensor unit = c.flag("align_corners") ? 2 * at / greatest(spatial[axis] - 1, 1) - 1
                                          : (2 * at + 1) / spatial[axis] - 1;
    columns.insert(columns.begin(), broadcast_to(along(unit, axis, count), spatial));
  }
  Tensor points = reshape(stack(columns, -1), {product(spatial), count + 1});
  return cast(
      reshape(matmul(points, swap_last_axes(theta)), Shape{theta.dim(0)} + spatial + Shape{count}),
      c[0].dtype());
}

Tensor deformable_convolution(C c) {
  Tensor x = widened(c.ranked(0, 3, 5)), weight = c.ranked(1, x.rank());
  Windows windows(c, extents(x, 2), kernel_of(c, weight));
  Dim batch = x.dim(0), groups = c.positive("group", 1), sets = c.positive("offset_group", 1),
      taps = product(to_shape(windows.kernel)), places = product(windows.counts);
  Tensor offsets = reshape(widened(c[2]), {batch * sets, taps, windows.axes(), places});
  std::vector<Taps> axes;
  for (const Tensor& coordinate : windows.coordinates())
    axes.push_back(taps_around(coordinate + element(offsets, 2, axes.size()), {}));
  Tensor columns = sample(reshape(x, Shape{batch * sets, x.dim(1) / sets} + windows.input), axes);
  if (c.has(4))
    columns = columns * reshape(c[4], {batch * sets, 1, taps, places});
  Dim depth = weight.dim(1) * taps;
  Tensor y = reshape(matmul(reshape(weight, {groups, weight.dim(0) / groups, depth}),
                            reshape(columns, {batch, groups, depth, places})),
                     Shape{batch, weight.dim(0)} + windows.counts);
  return cast(c.has(3) ? y + along(c.ranked(3, 1), 1, y.rank()) : y, c[0].dtype());
}

/// Each region has its own number of samples, so they are taken one at a time.
Tensor align_regions(C c) {
  Tensor x = widened(c.ranked(0, 4));
  bool is_shifted =
      c.opset() >= 16 && c.choice("coordinate_transformation_mode",
                                  {"half_pixel", "output_half_pixel"}) == "half_pixel";
  Integers bins{c.positive("output_height", 1), c.positive("output_width", 1)};
  auto step = [&](const Tensors&, const Tensors& region) {
    std::vector<Taps> axes;
    Tensor count = ones(x.dtype(), {});
    for (int axis : {0, 1}) {
      Dim extent = x.dim(axis + 2), samples = c.integer("sampling_ratio", 0);
      Tensor start = element(region[0], 0, 1 - axis),
             length = element(region[0], 0, 3 - axis) - start;
      Tensor bin = (is_shifted ? length : maximum(length, 1)) / bins[axis];
      constexpr int most_images = 4; // that a region may span
      if (samples == 0)
        samples = as_dim(relu(cast(ceil(bin), i64)), ceil_divide(most_images * extent, bins[axis]));
      Tensor at = start + cast(expand_dims(arange(bins[axis]), 1), x.dtype()) * bin +
                  (cast(arange(samples), x.dtype()) + 0.5) * bin / samples;
      at = reshape(at,
                   axis == 0 ? Shape{1, bins[0], samples, 1, 1} : Shape{1, 1, 1, bins[1], samples});
      for (Tap& tap : axes.emplace_back(taps_around(clip(at, 0, extent - 1), {})))
        tap.weight = where((at < -1) | (at > extent), 0, tap.weight);
      count = count * samples;
    }
    Tensor image = dynamic_slice(x, 0, region[1], 1);
    if (c.choice("mode", {"avg", "max"}) == "avg")
      return Scanned{{}, {sum(sample(image, axes), {0, 3, 5}) / maximum(count, 1)}};
    // ONNX's reference and ONNX Runtime both take the largest weighted corner.
    Tensors corners = weighted_corners(image, axes);
    Tensor largest = maximum(maximum(corners[0], corners[1]), maximum(corners[2], corners[3]));
    return Scanned{{}, {where(count == 0, 0, max(largest, {0, 3, 5}))}};
  };
  Tensor regions = widened(c.ranked(1, 2)) * c.real("spatial_scale", 1) - (is_shifted ? 0.5 : 0.0);
  return cast(scan(step, {}, {regions, c.ranked(2, 1)}).ys[0], c[0].dtype());
}

Tensor pool_regions(C c) {
  Tensor regions = widened(c.ranked(1, 2)),
         y = take(c.ranked(0, 4), cast(element(regions, 1, 0), i64), 0),
         is_filled = ones(boolean, {});
  Integers bins = per_axis(c, "pooled_shape", 2, 1);
  auto corner = [&](int column) {
    Tensor scaled = element(regions, 1, column) * c.real("spatial_scale", 1);
    return along(trunc(scaled + 0.5 * sign(scaled)), 0, 5);
  };
  for (int axis : {0, 1}) {
    Tensor start = corner(2 - axis), bin = maximum(corner(4 - axis) - start + 1, 1) / bins[axis];
    Tensor number = along(cast(arange(bins[axis]), bin.dtype()), axis + 2, 5),
           at = along(arange(y.dim(axis + 2)), axis + 3, 5);
    Tensor inside = (at >= floor(number * bin) + start) & (at < ceil((number + 1) * bin) + start);
    y = max(where(inside, expand_dims(y, axis + 2), -INFINITY), axis + 3);
    is_filled = is_filled & any(inside, axis + 3);
  }
  return where(is_filled, y, 0);
}

} // namespace

Operators sampling_operators() {
  return {{"GridSample", 16, grid_sample},
          {"AffineGrid", 20, affine_grid, {1}},
          {"DeformConv", 19, deformable_convolution},
          {"RoiAlign", 10, align_regions},
          {"MaxRoiPool", 1, pool_regions}};
}

} // namespace ingot::onnx
