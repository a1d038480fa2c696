#include "stdlib/options.h"
#include "stdlib/support.h"

#include <ingot/experimental/mamba.h>
#include <ingot/nn/activations.h>

namespace ingot::experimental {
namespace {

constexpr const char* name = "experimental::Mamba";

MambaOptions checked(std::int64_t width, const MambaOptions& o, Location location) {
  require_positive({name, location}, {{"width", width},
                                      {"state_size", o.state_size},
                                      {"conv_kernel", o.conv_kernel},
                                      {"expand", o.expand},
                                      {"time_step_rank", o.time_step_rank.value_or(1)}});
  return o;
}

/// Each channel's rates of decay are 1, 2, 3 and so on.
Tensor first_log_rates(Tensor, DType dtype, const Shape& shape) {
  return broadcast_to(cast(log(arange(shape[1]) + 1), dtype), shape);
}

/// Its softplus is a step from 0.001 to 0.1, uniform in the logarithm.
Tensor first_step_bias(Tensor key, DType dtype, const Shape& shape) {
  return cast(log(expm1(exp(random_uniform(key, f32, shape, std::log(1e-3), std::log(0.1))))),
              dtype);
}

} // namespace

Mamba::Mamba(const Scope& scope, std::int64_t width, const MambaOptions& o, Location location)
    : options_(checked(width, o, location)), width_(width), inner_(o.expand * width),
      rank_(o.time_step_rank.value_or((width + 15) / 16)),
      in_proj_(scope / "in_proj", width, 2 * inner_, {o.bias, o.dtype}, location),
      x_proj_(scope / "x_proj", inner_, rank_ + 2 * o.state_size, {false, o.dtype}, location),
      out_proj_(scope / "out_proj", inner_, width, {o.bias, o.dtype}, location),
      conv_weight_(scope.parameter("conv1d.weight", o.dtype, {inner_, 1, o.conv_kernel},
                                   nn::within_root_of(o.conv_kernel), location)),
      conv_bias_(scope.parameter("conv1d.bias", o.dtype, {inner_}, {}, location)),
      dt_weight_(scope.parameter("dt_proj.weight", o.dtype, {inner_, rank_},
                                 nn::within_root_of(rank_), location)),
      dt_bias_(scope.parameter("dt_proj.bias", o.dtype, {inner_}, first_step_bias, location)),
      a_log_(scope.parameter("A_log", o.dtype, {inner_, o.state_size}, first_log_rates, location)),
      d_(scope.parameter("D", o.dtype, {inner_}, init::constant(1), location)) {}

MambaState Mamba::initial_state(const Dim& batch) const {
  return {zeros(options_.dtype, {batch, options_.conv_kernel - 1, inner_}),
          zeros(options_.dtype == f64 ? f64 : f32, {batch, options_.state_size, inner_})};
}

MambaOutput Mamba::extend(const Operand& x, const MambaState& state) const {
  CallSite site(name, x.location());
  if (x.tensor().rank() != 3)
    site.fail("needs [batch, steps, width], not " + x.tensor().type_name());
  nn::require_extent(site, x.tensor(), -1, width_);
  const MambaState wanted = initial_state(x.tensor().dim(0));
  if (state.conv.shape() != wanted.conv.shape() || state.ssm.shape() != wanted.ssm.shape())
    site.fail("needs a state of " + wanted.conv.type_name() + " and " + wanted.ssm.type_name() +
              ", not " + state.conv.type_name() + " and " + state.ssm.type_name());
  const Dim steps = x.tensor().dim(1);
  const Tensors halves = split(in_proj_(x), 2, -1);

  const Tensor window = concatenate({state.conv, halves[0]}, 1);
  Tensor convolved = conv_bias_.value();
  for (std::int64_t k = 0; k < options_.conv_kernel; ++k)
    convolved = convolved + slice(window, 1, {k, k + steps}) * take(squeeze(conv_weight_, 1), k, 1);
  const Tensor u = nn::silu(convolved);

  // The step's length, and what enters and leaves the state, depend on the input.
  const Tensors chosen = split(x_proj_(u), {rank_, rank_ + options_.state_size}, -1);
  const Tensor delta = nn::softplus(matmul(chosen[0], transpose(dt_weight_)) + dt_bias_);
  const Tensor a = -exp(transpose(nn::widened(a_log_)));
  auto advance = [&](const Tensors& h, const Tensors& now) {
    const Tensor dt = expand_dims(now[0], 1), input = expand_dims(now[1], 1);
    const Tensor next = exp(dt * a) * h[0] + expand_dims(now[2], 2) * (dt * input);
    return Scanned{{next}, {sum(expand_dims(now[3], 2) * next, 1)}};
  };
  auto by_step = [](const Tensor& t) { return transpose(nn::widened(t), {1, 0, 2}); };
  const Scanned scanned = scan(
      advance, {state.ssm}, {by_step(delta), by_step(u), by_step(chosen[1]), by_step(chosen[2])});

  const Tensor y = (by_step(scanned.ys[0]) + u * d_) * nn::silu(halves[1]);
  return {out_proj_(cast(y, u.dtype())),
          {cast(slice(window, 1, {steps}), state.conv.dtype()), scanned.carry[0]}};
}

Tensor Mamba::operator()(const Operand& x) const {
  CallSite site(name, x.location());
  return extend(x, initial_state(x.tensor().dim(0))).output;
}

MambaOutput Mamba::step(const Operand& x, const MambaState& state) const {
  CallSite site(name, x.location());
  if (x.tensor().rank() != 2)
    site.fail("a step needs [batch, width], not " + x.tensor().type_name());
  const MambaOutput one = extend(expand_dims(x, 1), state);
  return {squeeze(one.output, 1), one.state};
}

MambaBlock::MambaBlock(const Scope& scope, std::int64_t width, const MambaOptions& options,
                       Location location)
    : norm(scope / "norm", width, {.eps = 1e-5, .dtype = options.dtype}, location),
      mixer(scope / "mixer", width, options, location) {}

Tensor MambaBlock::operator()(const Operand& x) const {
  CallSite site(name, x.location());
  return x + mixer(norm(x));
}

MambaOutput MambaBlock::extend(const Operand& x, const MambaState& state) const {
  CallSite site(name, x.location());
  const MambaOutput mixed = mixer.extend(norm(x), state);
  return {x + mixed.output, mixed.state};
}

MambaOutput MambaBlock::step(const Operand& x, const MambaState& state) const {
  CallSite site(name, x.location());
  const MambaOutput mixed = mixer.step(norm(x), state);
  return {x + mixed.output, mixed.state};
}

} // namespace ingot::experimental
