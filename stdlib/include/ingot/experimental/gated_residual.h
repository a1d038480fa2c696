#pragma once

#include <ingot/nn/containers.h>

namespace ingot::experimental {

/// x + gate(x) * layer(x). The gate's result is used as it is, so it usually ends in a sigmoid. It
/// may broadcast, such as with one value for each row.
class GatedResidual {
public:
  GatedResidual(nn::Layer gate, nn::Layer layer) : gate(std::move(gate)), layer(std::move(layer)) {}

  Tensor operator()(const Operand& x, nn::Mode mode = nn::Mode::inference) const;

  nn::Layer gate, layer;
};

} // namespace ingot::experimental
