// What the models share in reading their configs and their inputs.
#pragma once

#include "stdlib/options.h"

#include <ingot/nn/dropout.h>
#include <ingot/ops.h>

namespace ingot::models {

inline void require_each_positive(const CallSite& site, const std::string& name,
                                  const std::vector<std::int64_t>& sizes) {
  for (std::int64_t size : sizes)
    require_positive(site, {{("each of " + name).c_str(), size}});
}

/// The options that every model has.
template <typename Config>
void require_usable(const CallSite& site, const Config& config) {
  if (!config.activation)
    site.fail("needs an activation");
  require_shares(site, {{"dropout", config.dropout}});
  if (!is_floating(config.dtype))
    site.fail("dtype must hold floats, not " + to_string(config.dtype));
}

inline void require_images(const CallSite& site, const Tensor& x, const Shape& image) {
  bool fits = x.rank() == 4;
  for (int axis = 1; fits && axis < 4; ++axis)
    fits = x.dim(axis) == image[axis - 1];
  if (!fits)
    site.fail("needs images [batch, " + to_string(image).substr(1) + ", not " + x.type_name());
}

/// Dropout that has a key only if it drops anything.
inline nn::Layer dropout(const Scope& scope, double p) {
  if (p == 0)
    return nn::Sequential();
  return nn::Dropout(scope, p);
}

} // namespace ingot::models
