#include "frontend/dsl/windows.h"

namespace ingot {
namespace {

using detail::Call;
using detail::Windows;
using graph::Part;
using graph::Val;

/// The operands of a convolution or of its transpose, in one type and with matching channels.
class Convolution {
public:
  template <typename Options>
  Convolution(const Call& call, Part part, const Operand& input, const Operand& weight,
              const Options& options)
      : call_(call), part_(part), groups_(options.groups) {
    DType dtype = product_dtype(call, {&input, &weight, options.bias ? &*options.bias : &input});
    x = value_as(call, input, dtype);
    w = value_as(call, weight, dtype);
    if (options.bias)
      bias_ = value_as(call, *options.bias, dtype);
    match_channels();
  }

  template <typename Options>
  Windows windows(const Options& o) const {
    return {call_, x, w.shape().drop_front(2), o.stride, o.padding, o.padding_after, o.dilation};
  }

  /// The result, with the spatial extents of `shape`.
  Tensor apply(const Windows& windows, Sizes shape) const {
    bool transposes = part_ == Part::input;
    shape[1] = transposes ? w.shape()[1] * groups_ : w.shape()[0];
    // The bias is part of the sum, which is rounded once.
    DType inner = bias_ && graph::is_half(x.dtype()) ? f32 : x.dtype();
    Val lhs = convert(transposes ? w : x, inner), rhs = convert(transposes ? x : w, inner);
    Val y =
        call_.b.create<graph::ConvolveOp>(lhs.type().with(shape), part_, lhs, rhs, Size(groups_),
                                          windows.strides, windows.dilations, windows.before);
    if (!bias_)
      return call_.result(y);
    if (bias_.rank() != 1 || !unify(call_, bias_.shape()[0], shape[1]))
      fail(llvm::formatv("the bias must be [{}], not {}", shape[1], bias_.type()));
    Val bias = convert(require_shape(bias_, shape[1]), inner);
    return call_.result(convert(y + broadcast(bias, shape, 1), x.dtype()));
  }

  [[noreturn]] void fail(const std::string& why) const {
    call_.fail("cannot convolve {} with {}: {}", x.type(), w.type(), why);
  }

  Val x, w;

private:
  void match_channels() {
    if (spatial_extents(call_, x).size() + 2 != w.shape().size())
      fail("their ranks differ");
    if (llvm::is_contained(w.shape().drop_front(2), 0))
      fail("the window is empty");
    if (groups_ < 1 || floor_mod(w.shape()[0], groups_) != 0)
      fail(llvm::formatv("{} channels do not make {} groups", w.shape()[0], groups_));
    Sizes shape(x.shape());
    shape[1] = part_ == Part::input ? w.shape()[0] : w.shape()[1] * groups_;
    if (!unify(call_, x.shape()[1], shape[1]))
      fail(llvm::formatv("the weight takes {} channels, not {}", shape[1], x.shape()[1]));
    x = require_shape(x, shape);
  }

  const Call& call_;
  Part part_;
  int64_t groups_;
  Val bias_;
};

} // namespace

Tensor conv(const Operand& x, const Operand& weight, const ConvOptions& options) {
  Call call("conv", x);
  Convolution convolution(call, Part::output, x, weight, options);
  Windows windows = convolution.windows(options);
  return convolution.apply(windows, windows.count(call, convolution.x));
}

Tensor conv_transpose(const Operand& x, const Operand& weight,
                      const ConvTransposeOptions& options) {
  Call call("conv_transpose", x);
  Convolution convolution(call, Part::input, x, weight, options);
  Windows windows = convolution.windows(options);
  Sizes shape(convolution.x.shape());
  for (auto [axis, extra] : llvm::enumerate(
           per_axis(call, convolution.x, "output_padding", options.output_padding, 0))) {
    if (extra >= std::max(windows.strides[axis], windows.dilations[axis]))
      call.fail("output_padding must be below the stride or the dilation, not {}", extra);
    Size given = shape[axis + 2];
    Size extent = (given - 1) * windows.strides[axis] + windows.reach(axis) + extra -
                  windows.before[axis] - windows.after[axis];
    if (given != 0 && call.range(extent).max <= 0)
      convolution.fail(llvm::formatv("the padding leaves nothing of axis {}", axis + 2));
    shape[axis + 2] = at_least_zero(call, extent);
  }
  return convolution.apply(windows, shape);
}

} // namespace ingot
