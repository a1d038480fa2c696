// Particle-swarm optimisation: each particle is a set of values for all the parameters.
#pragma once

#include <ingot/module.h>

namespace ingot::experimental {

struct ParticleSwarmOptions {
  std::int64_t particles = 32;
  double inertia = 0.729;
  double cognitive = 1.494; ///< the pull towards a particle's own best place
  double social = 1.494;    ///< the pull towards the swarm's
  double spread = 1;        ///< the first places' standard deviation around the parameters
  double max_velocity = 1;  ///< for each value
};

struct HybridSwarmOptions {
  ParticleSwarmOptions swarm = {};
  double lr = 0.1;             ///< the velocity also gains -lr times the gradient
  double mutation_rate = 0.01; ///< the share of the values that get noise in a step
  double mutation_scale = 0.1; ///< its standard deviation
};

/// Its state is `position`, `velocity`, `best_position`, `best_loss`, `step` and `key`.
class ParticleSwarm {
public:
  ParticleSwarm(const Scope& scope, std::vector<Variable> parameters,
                const ParticleSwarmOptions& options = {}, Location location = Location::current());

  /// Evaluates `loss`, a scalar, at all particles at once, and moves them. The parameters become
  /// the best place so far, whose loss it gives. Losses of different steps are compared, so they
  /// should be of the same data. A NaN counts as the worst.
  Tensor step(const std::function<Tensor()>& loss, Location location = Location::current()) const;

protected:
  ParticleSwarm(const Scope& scope, std::vector<Variable> parameters,
                const HybridSwarmOptions& options, Location location);

private:
  Tensors unflatten(const Tensor& place) const;

  std::vector<Variable> parameters_;
  HybridSwarmOptions options_;
  Variable position_, velocity_, best_position_, best_loss_, step_, key_;
};

/// Its particles also follow their gradients, and mutate.
class HybridSwarm : public ParticleSwarm {
public:
  HybridSwarm(const Scope& scope, std::vector<Variable> parameters,
              const HybridSwarmOptions& options = {}, Location location = Location::current())
      : ParticleSwarm(scope, std::move(parameters), options, location) {}
};

} // namespace ingot::experimental
