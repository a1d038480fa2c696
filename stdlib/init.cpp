#include <ingot/init.h>
#include <ingot/ops.h>

namespace ingot::init {

Initializer constant(double value) {
  return [=](Tensor, DType dtype, const Shape& shape) { return full(dtype, shape, value); };
}

Initializer uniform(double low, double high) {
  return [=](Tensor key, DType dtype, const Shape& shape) {
    return random_uniform(key, dtype, shape, low, high);
  };
}

} // namespace ingot::init
