// Layers that resample [batch, channels, spatial...], with 1 to 3 spatial axes.
#pragma once

#include <ingot/ops.h>

namespace ingot::nn {

class MaxPool {
public:
  explicit MaxPool(PerAxis window, MaxPoolOptions options = {})
      : window_(std::move(window)), options_(std::move(options)) {}
  Tensor operator()(const Operand& x) const { return max_pool(x, window_, options_); }

private:
  PerAxis window_;
  MaxPoolOptions options_;
};

class AvgPool {
public:
  explicit AvgPool(PerAxis window, AvgPoolOptions options = {})
      : window_(std::move(window)), options_(std::move(options)) {}
  Tensor operator()(const Operand& x) const { return avg_pool(x, window_, options_); }

private:
  PerAxis window_;
  AvgPoolOptions options_;
};

/// These pool to the given extents. Along an axis, element i takes the inputs from i*in / out,
/// rounded down, up to (i + 1)*in / out, rounded up.
class AdaptiveAvgPool {
public:
  explicit AdaptiveAvgPool(PerAxis size) : size_(std::move(size)) {}
  Tensor operator()(const Operand& x) const;

private:
  PerAxis size_;
};

class AdaptiveMaxPool {
public:
  explicit AdaptiveMaxPool(PerAxis size) : size_(std::move(size)) {}
  Tensor operator()(const Operand& x) const;

private:
  PerAxis size_;
};

namespace detail {
void require_spatial_axes(const Operand& x, int count);

template <typename Pool, int axes>
class PoolOver : public Pool {
public:
  using Pool::Pool;
  Tensor operator()(const Operand& x) const {
    require_spatial_axes(x, axes);
    return Pool::operator()(x);
  }
};
} // namespace detail

// With PyTorch's names, these refuse any other rank.
using MaxPool1d = detail::PoolOver<MaxPool, 1>;
using MaxPool2d = detail::PoolOver<MaxPool, 2>;
using AvgPool1d = detail::PoolOver<AvgPool, 1>;
using AvgPool2d = detail::PoolOver<AvgPool, 2>;
using AdaptiveMaxPool1d = detail::PoolOver<AdaptiveMaxPool, 1>;
using AdaptiveMaxPool2d = detail::PoolOver<AdaptiveMaxPool, 2>;
using AdaptiveAvgPool1d = detail::PoolOver<AdaptiveAvgPool, 1>;
using AdaptiveAvgPool2d = detail::PoolOver<AdaptiveAvgPool, 2>;

/// Resizes by whole factors; `resize` takes any size.
class Upsample {
public:
  explicit Upsample(PerAxis scale_factor, ResizeOptions options = {})
      : factor_(std::move(scale_factor)), options_(options) {}
  Tensor operator()(const Operand& x) const;

private:
  PerAxis factor_;
  ResizeOptions options_;
};

} // namespace ingot::nn
