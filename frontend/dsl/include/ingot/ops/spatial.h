// Convolution, pooling and resizing, with PyTorch's layouts and defaults. A tensor is
// [batch, channels, spatial...], with 1 to 3 spatial axes.
#pragma once

#include <ingot/module.h>

namespace ingot {

/// A number for each spatial axis, or one for all of them.
struct PerAxis {
  PerAxis() = default;
  PerAxis(std::int64_t all) : values{all} {}
  PerAxis(std::initializer_list<std::int64_t> each) : values(each) {}
  PerAxis(std::vector<std::int64_t> each) : values(std::move(each)) {}

  std::vector<std::int64_t> values;
};

struct ConvOptions {
  std::optional<Operand> bias = {}; ///< [out channels]
  PerAxis stride = 1;
  PerAxis padding = 0;
  PerAxis padding_after = {}; ///< if it differs from `padding`, which then is only that before
  PerAxis dilation = 1;
  std::int64_t groups = 1;
};

/// `weight` is [out channels, in channels / groups, window...].
Tensor conv(const Operand& x, const Operand& weight, const ConvOptions& options = {});

struct ConvTransposeOptions {
  std::optional<Operand> bias = {};
  PerAxis stride = 1;
  PerAxis padding = 0; ///< cut from the result
  PerAxis padding_after = {};
  PerAxis output_padding = 0; ///< added to the result's end; below the stride or the dilation
  PerAxis dilation = 1;
  std::int64_t groups = 1;
};

/// `weight` is [in channels, out channels / groups, window...].
Tensor conv_transpose(const Operand& x, const Operand& weight,
                      const ConvTransposeOptions& options = {});

struct MaxPoolOptions {
  PerAxis stride = {}; ///< the window by default
  PerAxis padding = 0; ///< at most half of the window
  PerAxis padding_after = {};
  PerAxis dilation = 1;
  bool ceil_mode = false; ///< keeps a last window that overhangs, unless it starts after the input
};

/// NaN passes through. Of tied elements, the first takes the gradient.
Tensor max_pool(const Operand& x, const PerAxis& window, const MaxPoolOptions& options = {});

struct AvgPoolOptions {
  PerAxis stride = {};
  PerAxis padding = 0;
  PerAxis padding_after = {};
  bool ceil_mode = false;
  bool count_include_pad = true;
};

Tensor avg_pool(const Operand& x, const PerAxis& window, const AvgPoolOptions& options = {});

enum class ResizeMode { nearest, linear };

struct ResizeOptions {
  ResizeMode mode = ResizeMode::nearest;
  bool align_corners = false; ///< for the linear mode
};

/// torch.nn.functional.interpolate, to these spatial extents.
Tensor resize(const Operand& x, const Shape& size, const ResizeOptions& options = {});

} // namespace ingot
