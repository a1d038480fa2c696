#pragma once

#include <ingot/agents/task.h>

namespace ingot::rl {

struct DistillationOptions {
  /// The bonus for an error of the usual size. An episode's end forfeits about weight / (1 - gamma)
  /// of future bonuses, so keep that well below a reward that comes with it.
  double weight = 0.002;
  double lr = 1e-3;
  std::int64_t features = 32; ///< the networks' outputs
};

/// From Burda et al., "Exploration by random network distillation" (2018). It adds the entry point
/// `bonus` to any agent's module: the runtime then raises each reward by how badly
/// `distillation.predictor` guesses the fixed `distillation.target` of the next observation.
void add_distillation(Module& module, const Task& task, const Network& network,
                      const DistillationOptions& options = {},
                      Location location = Location::current());

} // namespace ingot::rl
