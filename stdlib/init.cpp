#include <ingot/init.h>
#include <ingot/ops.h>

#include <cmath>

namespace ingot::init {
namespace {

Initializer centred_uniform(double stddev) {
  return uniform(-std::sqrt(3.0) * stddev, std::sqrt(3.0) * stddev);
}
Initializer centred_normal(double stddev) { return normal(0, stddev); }

/// The variance is gain^2 over the weighted sum of the two fans.
Initializer by_fans(Initializer (*distribution)(double), double gain, double in_share,
                    double out_share) {
  return [=](Tensor key, DType dtype, const Shape& shape) {
    CallSite site("init", Location::current());
    if (shape.size() < 2)
      site.fail("the fans need a weight of at least two axes, not " + to_string(shape));
    auto extent = [&](std::size_t axis) { return static_cast<double>(*shape[axis].constant()); };
    double fans = in_share * extent(1) + out_share * extent(0);
    for (std::size_t axis = 2; axis < shape.size(); ++axis)
      fans *= extent(axis);
    return distribution(fans > 0 ? gain / std::sqrt(fans) : 0)(key, dtype, shape);
  };
}

} // namespace

Initializer constant(double value) {
  return [=](Tensor, DType dtype, const Shape& shape) { return full(dtype, shape, value); };
}

Initializer key() {
  return [](Tensor key, DType, const Shape&) { return key; };
}

Initializer uniform(double low, double high) {
  return [=](Tensor key, DType dtype, const Shape& shape) {
    return random_uniform(key, dtype, shape, low, high);
  };
}

Initializer normal(double mean, double stddev) {
  return [=](Tensor key, DType dtype, const Shape& shape) {
    return random_normal(key, dtype, shape, mean, stddev);
  };
}

Initializer xavier_uniform(double gain) { return by_fans(centred_uniform, gain, 0.5, 0.5); }
Initializer xavier_normal(double gain) { return by_fans(centred_normal, gain, 0.5, 0.5); }
Initializer he_uniform(double gain) { return by_fans(centred_uniform, gain, 0.5, 0); }
Initializer he_normal(double gain) { return by_fans(centred_normal, gain, 0.5, 0); }
Initializer lecun_uniform(double gain) { return by_fans(centred_uniform, gain, 1, 0); }
Initializer lecun_normal(double gain) { return by_fans(centred_normal, gain, 1, 0); }

} // namespace ingot::init
