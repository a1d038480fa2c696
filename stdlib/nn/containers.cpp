#include <ingot/nn/containers.h>
#include <ingot/ops.h>

namespace ingot::nn {

Tensor Sequential::operator()(const Operand& x, Mode mode) const {
  CallSite site("nn::Sequential", x.location());
  Tensor y = x.tensor();
  for (const Layer& layer : layers)
    y = layer(y, mode);
  return y;
}

Tensor Residual::operator()(const Operand& x, Mode mode) const {
  CallSite site("nn::Residual", x.location());
  return x + layer(x, mode);
}

Tensor Flatten::operator()(const Operand& x) const {
  CallSite site("nn::Flatten", x.location());
  Shape shape = x.tensor().shape();
  int rank = x.tensor().rank();
  int first = first_ < 0 ? first_ + rank : first_, last = last_ < 0 ? last_ + rank : last_;
  if (first < 0 || first > last || last >= rank)
    site.fail("cannot join the axes " + std::to_string(first_) + " to " + std::to_string(last_) +
              " of " + x.tensor().type_name());
  for (int axis = first + 1; axis <= last; ++axis)
    shape[first] = shape[first] * shape[axis];
  shape.erase(shape.begin() + first + 1, shape.begin() + last + 1);
  return reshape(x, shape);
}

} // namespace ingot::nn
