#include "stdlib/options.h"
#include "stdlib/support.h"

#include <ingot/experimental/swarm.h>

namespace ingot::experimental {
namespace {

constexpr const char* name = "experimental::ParticleSwarm";

Dim elements(const Variable& parameter) {
  Dim count = 1;
  for (const Dim& extent : parameter.shape())
    count = count * extent;
  return count;
}

/// A row for each particle, of all the parameters' values.
Variable declare_places(const Scope& scope, const char* variable,
                        const std::vector<Variable>& parameters, const HybridSwarmOptions& o,
                        Location location) {
  const CallSite site(name, location);
  if (parameters.empty())
    site.fail("there are no parameters; declare the layers before the swarm");
  require_positive(site,
                   {{"particles", o.swarm.particles}, {"max_velocity", o.swarm.max_velocity}});
  require_not_negative(site, {{"inertia", o.swarm.inertia},
                              {"cognitive", o.swarm.cognitive},
                              {"social", o.swarm.social},
                              {"spread", o.swarm.spread},
                              {"lr", o.lr},
                              {"mutation_scale", o.mutation_scale}});
  require_shares(site, {{"mutation_rate", o.mutation_rate}});
  Dim total = 0;
  DType dtype = f32;
  for (const Variable& parameter : parameters) {
    if (!is_floating(parameter.dtype()))
      site.fail("'" + parameter.name() + "' does not hold floats");
    total = total + elements(parameter);
    dtype = parameter.dtype() == f64 ? f64 : dtype;
  }
  return scope.state(variable, dtype, {o.swarm.particles, total});
}

} // namespace

ParticleSwarm::ParticleSwarm(const Scope& scope, std::vector<Variable> parameters,
                             const ParticleSwarmOptions& options, Location location)
    : ParticleSwarm(scope, std::move(parameters),
                    HybridSwarmOptions{.swarm = options, .lr = 0, .mutation_rate = 0}, location) {}

ParticleSwarm::ParticleSwarm(const Scope& scope, std::vector<Variable> parameters,
                             const HybridSwarmOptions& options, Location location)
    : parameters_(std::move(parameters)), options_(options),
      position_(declare_places(scope, "position", parameters_, options, location)),
      velocity_(scope.state("velocity", position_.dtype(), position_.shape())),
      best_position_(scope.state("best_position", position_.dtype(), position_.shape())),
      best_loss_(scope.state("best_loss", position_.dtype(), {options.swarm.particles},
                             init::constant(INFINITY))),
      step_(scope.state("step", i64, {})), key_(scope.state("key", u64, {}, init::key())) {}

Tensors ParticleSwarm::unflatten(const Tensor& place) const {
  Tensors values;
  Dim start = 0;
  for (const Variable& parameter : parameters_) {
    const Tensor part = slice(place, 0, {start, start + elements(parameter)});
    values.push_back(parameter.is_frozen()
                         ? parameter.value()
                         : cast(reshape(part, parameter.shape()), parameter.dtype()));
    start = start + elements(parameter);
  }
  return values;
}

Tensor ParticleSwarm::step(const std::function<Tensor()>& loss, Location location) const {
  CallSite site(name, location);
  const ParticleSwarmOptions& o = options_.swarm;
  const DType dtype = position_.dtype();
  const Shape shape = position_.shape();
  const Tensors keys = random_split(random_fold_in(key_, step_), 5);

  // The first particle starts at the parameters themselves, so that a good start is never lost.
  auto scatter_around_parameters = [&] {
    Tensors flat;
    for (const Variable& parameter : parameters_)
      flat.push_back(reshape(cast(parameter, dtype), {-1}));
    const Tensor is_first = expand_dims(arange(o.particles) == 0, 1);
    return concatenate(flat) +
           where(is_first, 0, random_normal(keys[0], dtype, shape, 0, o.spread));
  };
  const Tensor x = cond(step_ == 0, scatter_around_parameters, [&] { return position_.value(); });
  auto loss_at = [&](Tensor place) {
    const Tensor value = with_values(parameters_, unflatten(place), loss);
    if (value.rank() != 0)
      site.fail("the loss must be a scalar, not " + value.type_name());
    return cast(value, dtype);
  };
  const Tensor losses = vmap(loss_at, x);

  const Tensor is_better = losses < best_loss_;
  best_position_.assign(where(expand_dims(is_better | (step_ == 0), 1), x, best_position_));
  best_loss_.assign(where(is_better, losses, best_loss_));
  const Tensor leader = take(best_position_, argmin(best_loss_), 0);

  Tensor v = o.inertia * velocity_ +
             o.cognitive * random_uniform(keys[1], dtype, shape) * (best_position_ - x) +
             o.social * random_uniform(keys[2], dtype, shape) * (leader - x);
  if (options_.lr > 0) {
    const Tensor slope = grad(sum(losses), x);
    v = v - options_.lr * where(isfinite(slope), slope, 0);
  }
  velocity_.assign(clip(v, -o.max_velocity, o.max_velocity));
  Tensor next = x + velocity_;
  if (options_.mutation_rate > 0)
    next = next + where(random_bernoulli(keys[3], shape, options_.mutation_rate),
                        random_normal(keys[4], dtype, shape, 0, options_.mutation_scale), 0);
  position_.assign(next);
  step_.assign(step_ + 1);

  const Tensors best = unflatten(leader);
  for (std::size_t i = 0; i < best.size(); ++i)
    if (!parameters_[i].is_frozen())
      parameters_[i].assign(best[i]);
  return min(best_loss_);
}

} // namespace ingot::experimental
