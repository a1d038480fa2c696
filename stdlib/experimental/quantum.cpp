#include "stdlib/models/config.h"
#include "stdlib/support.h"

#include <ingot/experimental/quantum.h>

namespace ingot::experimental {

QuantumLinear::QuantumLinear(const Scope& scope, std::int64_t in, std::int64_t out,
                             const QuantumLinearOptions& o, Location location)
    : weight_real(
          scope.parameter("weight_real", o.dtype, {out, in}, nn::within_root_of(in), location)),
      weight_imag(
          scope.parameter("weight_imag", o.dtype, {out, in}, nn::within_root_of(in), location)),
      entanglement(
          scope.parameter("entanglement", o.dtype, {out, out}, nn::within_root_of(out), location)),
      bias(scope.parameter("bias", o.dtype, {out}, nn::within_root_of(in), location)) {}

Tensor QuantumLinear::operator()(const Operand& x) const {
  CallSite site("experimental::QuantumLinear", x.location());
  const Tensor re = matmul(x, transpose(weight_real)), im = matmul(x, transpose(weight_imag));
  // At 0 it takes the phase of 1, which also keeps the gradient finite.
  const Tensor is_zero = (re == 0) & (im == 0), safe_re = where(is_zero, 1, re);
  const Tensor size = hypot(safe_re, im);
  const Tensor y = (re + 0.1 * where(is_zero, 0, size)) * (1 + 0.1 * safe_re / size);
  return y + 0.1 * matmul(y, transpose(entanglement)) + bias;
}

QuantumMLP::QuantumMLP(const Scope& scope, const QuantumMLPConfig& c, Location location) {
  CallSite site("experimental::QuantumMLP", location);
  require_positive(site, {{"inputs", c.inputs}, {"outputs", c.outputs}});
  models::require_each_positive(site, "hidden", c.hidden);
  if (!c.activation)
    site.fail("needs an activation");
  std::int64_t width = c.inputs;
  int index = 0;
  auto add_layer = [&](std::int64_t next) {
    layers_.layers.emplace_back(QuantumLinear(scope / "layers" / index++, width, next, {c.dtype}));
    width = next;
  };
  for (const std::int64_t next : c.hidden) {
    add_layer(next);
    layers_.layers.emplace_back(c.activation);
  }
  add_layer(c.outputs);
}

Tensor QuantumMLP::operator()(const Operand& x) const {
  CallSite site("experimental::QuantumMLP", x.location());
  return layers_(x);
}

} // namespace ingot::experimental
