// Mixed precision.
#pragma once

#include <ingot/tensor.h>

namespace ingot {

/// While one lives, products, convolutions and attention round their operands to f16 or bf16, and
/// give that type. Parameters stay f32, and so do their gradients. With f32, it turns that off.
class Autocast {
public:
  explicit Autocast(DType dtype, Location location = Location::current());
  ~Autocast();
  Autocast(const Autocast&) = delete;
  Autocast& operator=(const Autocast&) = delete;

private:
  DType outer_;
};

} // namespace ingot
