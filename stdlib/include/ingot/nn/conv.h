// Convolutions with weights, over [batch, channels, spatial...].
#pragma once

#include <ingot/ops.h>

namespace ingot::nn {

struct ConvOptions {
  PerAxis stride = 1;
  PerAxis padding = 0;
  PerAxis output_padding = 0; ///< for the transposed ones
  PerAxis dilation = 1;
  std::int64_t groups = 1;
  bool bias = true;
  DType dtype = f32;
};

/// The parameters are `weight` [out, in / groups, window...], or [in, out / groups, window...] if
/// it is transposed, and `bias` [out].
class Conv {
public:
  Tensor operator()(const Operand& x) const;

  Variable weight;
  std::optional<Variable> bias;

protected:
  Conv(int axes, bool transposed, const Scope& scope, std::int64_t in_channels,
       std::int64_t out_channels, const PerAxis& window, const ConvOptions& options,
       Location location);

private:
  bool transposed_;
  ConvOptions options_;
};

template <int axes, bool transposed>
class ConvOver : public Conv {
public:
  ConvOver(const Scope& scope, std::int64_t in_channels, std::int64_t out_channels,
           const PerAxis& window, const ConvOptions& options = {},
           Location location = Location::current())
      : Conv(axes, transposed, scope, in_channels, out_channels, window, options, location) {}
};

using Conv1d = ConvOver<1, false>;
using Conv2d = ConvOver<2, false>;
using Conv3d = ConvOver<3, false>;
using ConvTranspose1d = ConvOver<1, true>;
using ConvTranspose2d = ConvOver<2, true>;
using ConvTranspose3d = ConvOver<3, true>;

} // namespace ingot::nn
