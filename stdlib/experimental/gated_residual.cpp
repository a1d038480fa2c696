#include <ingot/experimental/gated_residual.h>
#include <ingot/ops.h>

namespace ingot::experimental {

Tensor GatedResidual::operator()(const Operand& x, nn::Mode mode) const {
  CallSite site("experimental::GatedResidual", x.location());
  const Tensor share = gate(x, mode);
  const Tensor y = x + share * layer(x, mode);
  if (y.shape() != x.tensor().shape())
    site.fail("its networks turn " + x.tensor().type_name() + " into " + y.type_name());
  return y;
}

} // namespace ingot::experimental
