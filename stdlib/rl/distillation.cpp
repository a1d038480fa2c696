#include "stdlib/rl/agent.h"

#include <ingot/agents/distillation.h>

namespace ingot::rl {
namespace {

/// The mean of all the rows that it has seen.
class RunningMean {
public:
  RunningMean(const Scope& scope, const Shape& shape)
      : mean_(scope.state("mean", f64, shape)), count_(scope.state("count", f64, {})) {}

  Tensor with(const Tensor& rows) const {
    count_.assign(count_ + rows.dim(0));
    mean_.assign(mean_ + sum(rows - mean_, 0) / count_);
    return mean_.value();
  }

private:
  Variable mean_, count_;
};

} // namespace

void add_distillation(Module& m, const Task& task, const Network& network,
                      const DistillationOptions& o, Location location) {
  const OptionChecks checks("rl::add_distillation", location);
  checks.positive({{"observation_size", task.observation_size}, {"features", o.features}});
  checks.not_negative({{"weight", o.weight}});
  const Scope scope = m / "distillation";
  const Net target(scope, "target", network, task.observation_size, o.features);
  const Net predictor(scope, "predictor", network, task.observation_size, o.features);
  (scope / "target").freeze();
  const optim::Adam adam(scope / "optimizer", (scope / "predictor").parameters(), {.lr = o.lr});
  const RunningMean centre(scope / "observation", {task.observation_size});
  const RunningMean variance(scope / "variance", {task.observation_size});
  const RunningMean usual(scope / "error", {});
  const Dim batch = m.dim("bonus_envs", {.min = 1, .max = task.max_envs});

  m.entry("bonus", [&](Entry& e) {
    const CallSite site("rl::add_distillation", location);
    const Tensor x = finite_input(e, "next_observation", {batch, task.observation_size});
    const Tensor centred = x - centre.with(x);
    const Tensor z = cast(clip(centred * rsqrt(variance.with(square(centred)) + 1e-8), -5, 5), f32);
    const Tensor error = mean(square(predictor(z) - target(z)), 1);
    adam.step(mean(error));
    e.output("bonus", cast(o.weight * error / (usual.with(error) + 1e-12), f32));
  });
}

} // namespace ingot::rl
