#include "stdlib/models/config.h"
#include "stdlib/support.h"

#include <ingot/models/mlp.h>
#include <ingot/nn/linear.h>

namespace ingot::models {
namespace {

MLP half(const Scope& scope, const AutoEncoderConfig& c, bool decodes, Location location) {
  CallSite site("models::AutoEncoder", location);
  require_positive(site, {{"inputs", c.inputs}, {"latent", c.latent}});
  MLPConfig config{.inputs = c.inputs,
                   .hidden = c.hidden,
                   .outputs = c.latent,
                   .activation = c.activation,
                   .dropout = c.dropout,
                   .dtype = c.dtype};
  if (decodes) {
    std::swap(config.inputs, config.outputs);
    config.hidden.assign(c.hidden.rbegin(), c.hidden.rend());
  }
  return {scope, config};
}

} // namespace

MLP::MLP(const Scope& scope, const MLPConfig& c, Location location) : inputs_(c.inputs) {
  CallSite site("models::MLP", location);
  require_positive(site, {{"inputs", c.inputs}, {"outputs", c.outputs}});
  require_each_positive(site, "hidden", c.hidden);
  require_usable(site, c);
  const int last = static_cast<int>(c.hidden.size());
  for (int i = 0; i <= last; ++i) {
    layers_.layers.emplace_back(nn::Linear(scope / "layers" / i, i > 0 ? c.hidden[i - 1] : c.inputs,
                                           i < last ? c.hidden[i] : c.outputs,
                                           {.bias = c.bias, .dtype = c.dtype}));
    if (i < last)
      layers_.layers.insert(layers_.layers.end(),
                            {c.activation, dropout(scope / "dropout" / i, c.dropout)});
  }
}

Tensor MLP::operator()(const Operand& x, nn::Mode mode) const {
  CallSite site("models::MLP", x.location());
  nn::require_extent(site, x.tensor(), -1, inputs_);
  return layers_(x, mode);
}

AutoEncoder::AutoEncoder(const Scope& scope, const AutoEncoderConfig& config, Location location)
    : encoder(half(scope / "encoder", config, false, location)),
      decoder(half(scope / "decoder", config, true, location)) {}

Tensor AutoEncoder::operator()(const Operand& x, nn::Mode mode) const {
  CallSite site("models::AutoEncoder", x.location());
  return decoder(encoder(x, mode), mode);
}

} // namespace ingot::models
