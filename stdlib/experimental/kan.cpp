#include "stdlib/support.h"

#include <ingot/experimental/kan.h>
#include <ingot/nn/activations.h>

namespace ingot::experimental {
namespace {

KANOptions checked(const KANOptions& o, Location location) {
  if (o.grid_size < 2 || !(o.grid_min < o.grid_max) || !std::isfinite(o.grid_max - o.grid_min))
    CallSite("experimental::KAN", location)
        .fail("needs a grid of at least 2 points, with grid_min below grid_max");
  return o;
}

} // namespace

KAN::KAN(const Scope& scope, std::int64_t in_features, std::int64_t out_features,
         const KANOptions& options, Location location)
    : options_(checked(options, location)),
      base_(scope / "base", in_features, out_features, {.dtype = options.dtype}, location),
      spline_(scope / "spline", in_features * options.grid_size, out_features,
              {.bias = false, .dtype = options.dtype}, location) {}

Tensor KAN::operator()(const Operand& x) const {
  CallSite site("experimental::KAN", x.location());
  const Tensor linear = base_(nn::silu(x));
  const double spacing = (options_.grid_max - options_.grid_min) / (options_.grid_size - 1);
  const Tensor places = expand_dims((x - options_.grid_min) / spacing, -1);
  const Tensor bases = exp(-square(places - arange(options_.grid_size)));
  Shape joined = x.tensor().shape();
  joined.back() = joined.back() * options_.grid_size;
  return linear + spline_(reshape(bases, joined));
}

} // namespace ingot::experimental
